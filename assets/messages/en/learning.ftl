learning-title = Your model
learning-empty = Confirm a sentence, and it starts to learn.
learning-catching-up =
    { $count ->
        [one] Learning from { $count } sentence
       *[other] Learning from { $count } sentences
    }
learning-retry = Try again
learning-accuracy = Accuracy
learning-score =
    { $count ->
        [one] { $measure } on your last sentence
       *[other] { $measure } on your last { $count } sentences
    }
learning-all-labels = All labels
learning-confirmed = Sentences confirmed
learning-curve = Learning curve: { $name }
learning-fair = Each was scored before the model learned from it.
learning-early = Too early to see a trend.
learning-improving = Still improving.
learning-level = Levelling off.
learning-more-labels = { $count } more
learning-download = Download the model
learning-nothing-learned = The model learns entities, chunks and parts of speech. Confirm a sentence in one of those layers first.
learning-order = Order
learning-reading-order = Reading order
learning-useful-first = Most useful next
learning-occurs =
    { $count ->
        [one] “{ $text }” occurs once more.
       *[other] “{ $text }” occurs { $count } more times.
    }
learning-may-occur = “{ $text }” may occur elsewhere.
learning-review-all = Review and label all
learning-label-as = Label “{ $text }” as { $label }
learning-no-others = There is no other place where it lacks that label.
learning-no-pack = The built-in models are not loaded.
learning-model = Live model
learning-model-about = The model that learns as you annotate. It builds on the built-in models, and does best on little data.
