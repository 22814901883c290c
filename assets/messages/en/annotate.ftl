annotate-nothing = Nothing to annotate yet
annotate-sentences = Sentences. Press ? for the keys.
annotate-cannot-open = This document cannot be opened: { $why }. It has been left as it is.
annotate-opening = Opening…
annotate-sentence = Sentence { $number }
annotate-more = More
annotate-confirm-title = Confirm its { $layer } and move on
annotate-confirm = Confirm sentence
annotate-first-hint = Type the hint of the first word.
annotate-last-hint = Type the hint of the last word, or a label's key for this word alone.
annotate-is-skipped = Skipped: it is left out of exports.
annotate-is-confirmed = ✓ Confirmed.
annotate-is-outdated = Confirmed before { $labels } existed. Check it, and confirm again.
annotate-relation-advice = Select from one entity to another, then choose a label.
annotate-is-edited = Edited, not confirmed yet.
annotate-is-suggested = These are suggestions. Correct any, then confirm.
annotate-is-blank = Select words, then choose a label.
annotate-nested = ↳ nested
annotate-words-and-tags = Words and tags
annotate-as-it-is = as it is
annotate-tag = Tag
annotate-outside = Outside
annotate-as-new-label = new label
annotate-tree-of-sentence = Tree of the sentence
annotate-label-selection = Label the selection
annotate-label = Label
annotate-choose-class = Choose a class, or type a new one
annotate-no-class = No class
annotate-cannot-split = A single character cannot be split.
annotate-first-part = The first part
annotate-flag-sentence = Flag this sentence
annotate-note = Note
annotate-flag = Flag
annotate-unflag = Remove the flag
annotate-key-taken = { $key } (now { $label })
annotate-merged = Merged { $name } into { $other }.
annotate-label-deleted =
    { $count ->
        [one] Deleted { $name }, with its { $count } annotation.
       *[other] Deleted { $name }, with its { $count } annotations.
    }
annotate-label-title = Label { $name }
annotate-guideline = Guideline
annotate-guideline-placeholder = One line on when to use it
annotate-colour = Colour
annotate-key = Key
annotate-merge-into = Merge into
annotate-choose-label = Choose a label
annotate-merge = Merge
annotate-delete-label = Delete label
annotate-another-sentence = another sentence
annotate-state-skipped = skipped
annotate-state-confirmed = confirmed
annotate-state-outdated = confirmed before a label was added
annotate-state-edited = edited, not confirmed
annotate-state-open = not confirmed
annotate-sentence-state = Sentence { $number }: { $state }
annotate-flagged = Flagged: { $note }
annotate-about = About the text
annotate-frequent = Frequent words
annotate-frequent-link = Frequent words: open the chart
annotate-no-guideline = None yet. Edit the label to write one.
annotate-armed = Dragging or a double click applies { $label }.{" "}
annotate-after-escape = {" "}stops that.
annotate-sidebar = Layers and labels
annotate-labels = Labels
annotate-show-fewer = Show fewer
annotate-show-more = Show { $count } more
annotate-add-label = + New label
annotate-document-class = Document class
annotate-edit-named = Edit { $name }
annotate-edit = Edit
annotate-new-label = New label
annotate-add-label-action = Add label
annotate-progress =
    { $count ->
        [one] { $confirmed } of { $count } sentence confirmed
       *[other] { $confirmed } of { $count } sentences confirmed
    }
annotate-progress-skipped = , { $count } skipped
annotate-go-to = Go to sentence
annotate-of = of { $count }
annotate-undo-title = Undo (Ctrl+Z)
annotate-redo = Redo
annotate-redo-title = Redo (Ctrl+Shift+Z)
annotate-tree = Tree
annotate-view = View
annotate-actions = Actions
annotate-both = Both
annotate-no-tree = No tree
annotate-save-brackets = Save as bracketed text
annotate-text = Text
annotate-table = Table
annotate-bands-left-out =
    { $count ->
        [one] Brackets cannot hold spans that cross a phrase, so one was left out.
       *[other] Brackets cannot hold spans that cross a phrase, so some were left out.
    }
annotate-find-label = Find a label
annotate-extending = Tap or click the word to select up to.
annotate-all-rows = Tags of every layer
annotate-one-row = Tags of this layer only
