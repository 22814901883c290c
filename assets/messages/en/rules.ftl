rules-title = Rules
rules-grammars = Chunk grammars
rules-word-lists = Word lists
rules-expressions = Regular expressions
rules-token-patterns = Token patterns
rules-relation-patterns = Relation patterns
rules-untyped = Untyped entities
rules-viewer = Tree viewer
rules-example = Example
rules-about-grammar = Rules over parts of speech, as NLTK's RegexpParser reads them. They run from the top down.
rules-about-words = A word or phrase on each line. Each is labelled wherever it is whole words.
rules-about-expressions = A regular expression on each line. A match is labelled if it starts and ends at the edges of words.
rules-about-tokens = A pattern of words and parts of speech on each line.
rules-about-relations = On each line: the relation's name, the subject's type, the words between, and the object's type.
rules-about-untyped = Gives every suggested entity one label, for when it matters only where the names are.
rules-about-viewer = Paste trees in brackets, as the Penn Treebank or NLTK writes them.
rules-syntax = Syntax
rules-syntax-stage = Starts a stage. Later stages see its chunks as <NP>.
rules-syntax-chunk = Makes a chunk.
rules-syntax-chink = Takes words out of chunks.
rules-syntax-split = Splits a chunk between the two.
rules-syntax-merge = Merges two chunks that touch.
rules-syntax-context = Makes a chunk only in this context.
rules-syntax-tag = A word whose tag fits this regular expression.
rules-syntax-repeats = Optional, any number, one or more, a count, a choice.
rules-syntax-comment = Starts a comment.
rules-syntax-classes = A digit, a letter or digit, white space, anything.
rules-syntax-script = A character of this script.
rules-syntax-behind = Only after this text, which is not labelled. (?=…) looks ahead.
rules-syntax-word = A word that fits this regular expression.
rules-syntax-both = A word with a tag.
rules-syntax-part = Labels only the part in braces.
rules-syntax-relation = Two neighbouring entities, where the words between start with “in”. LOC matches GPE too.
rules-syntax-between = Nothing else between; anywhere between.
rules-syntax-types = Either type; any type.
rules-syntax-after = What must follow the second entity.
rules-syntax-reversed = The second entity is the subject.
rules-syntax-across = Other entities may lie between.
rules-syntax-within = At most so many words between. It is 10 otherwise.
rules-text = Rule
rules-place = Line { $line }, column { $column }
rules-new = New
rules-new-title = New rule
rules-more = More
rules-download = Download
rules-name-empty = A name cannot be empty.
rules-name-taken = There is already one called { $name }.
rules-deleted = Deleted { $name }.
rules-label = Label
rules-loops = Loops
rules-ignore-case = Ignore case
rules-apply = Apply to project
rules-apply-advice = Applying makes suggestions. It never changes what you have edited or confirmed.
rules-apply-needs-text = Add text to the project to apply a rule to it.
rules-added =
    { $count ->
        [one] Added { $count } entry to { $name }.
       *[other] Added { $count } entries to { $name }.
    }
rules-more-entries =
    { $count ->
        [one] { $count } more entry
       *[other] { $count } more entries
    }
rules-add-title =
    { $count ->
        [one] Add { $count } word to a word list
       *[other] Add { $count } words to a word list
    }
rules-add = Add
rules-add-file = Add from a file
rules-find-entry = Find an entry
rules-remove = Remove { $entry }
rules-remove-all = Remove all
rules-removed = Removed the entries.
rules-list = Word list
rules-new-list = A new list
rules-open-list = Open the list
rules-try-on = Try on
rules-on-project = This project
rules-on-sample = The sample
rules-on-typed = Typed text
rules-typed-advice = Plain text is tagged for you. Tagged text, such as the/DT dog/NN or CoNLL columns, keeps its tags.
rules-trying = Trying the rule…
rules-mend-first = Correct the rule to see what it finds.
rules-stale = The rule has an error. This is what it found before.
rules-partial = This is of the first { $count } sentences. Applying and exporting take them all.
rules-score =
    { $count ->
        [one] Against { $count } confirmed sentence
       *[other] Against { $count } confirmed sentences
    }
rules-score-sample = Against the built-in models' tags for the sample's { $count } sentences
rules-score-none = Confirm this layer of some sentences in Annotate, and the rule is scored against them.
rules-score-no-labels = There is no score, since the confirmed sentences have none of this rule's labels.
rules-precision = Precision
rules-recall = Recall
rules-found = Found
rules-wanted = Expected
rules-all = All
rules-trees = Trees
rules-tree = Tree
rules-matches = Matches
rules-missed = Missed
rules-wrong = Wrong
rules-is-right = ✓ Right
rules-is-wrong = ✗ Wrong
rules-no-matches = Nothing matches yet.
rules-export = Export as CSV
rules-step-through = Step through the rules
rules-run-all = Run all rules
rules-step-back = Previous rule
rules-step-on = Next rule
rules-step = After rule { $step } of { $count }
rules-page = Page { $page } of { $pages }
rules-previous = Previous
rules-next = Next
rules-sentence = { $name } · sentence { $number }
rules-subject = Subject
rules-object = Object
rules-context = Sentence
rules-bracketed = Bracketed trees
rules-trees-too-long = The viewer takes up to { $limit } kB. Import a whole treebank as a file.
rules-first-trees = The first { $shown } of { $count } trees
rules-copy-built-in = Copy the built-in patterns
rules-try-again = Try again
