keys-confirmed =
    { $count ->
        [one] Confirmed { $count } sentence.
       *[other] Confirmed { $count } sentences.
    }
keys-suggestions-removed =
    { $count ->
        [one] Removed the suggestions from { $count } sentence.
       *[other] Removed the suggestions from { $count } sentences.
    }
keys-previous-word = Previous word
keys-next-word = Next word
keys-previous-sentence = Previous sentence
keys-next-sentence = Next sentence
keys-extend-back = Extend back
keys-extend-forward = Extend forward
keys-first-word = First word
keys-last-word = Last word
keys-jump = Jump: type the first word's hint, then the last's
keys-next-suggestion = Next suggestion
keys-previous-suggestion = Previous suggestion
keys-next-layer = Next layer
keys-previous-layer = Previous layer
keys-search = Search the project
keys-find-label = Find or add a label
keys-clear = Outside: remove the label
keys-type-tag = Type the word's tag (or start with B or I)
keys-start-left = Move the span's start left
keys-start-right = Move its start right
keys-end-left = Move its end left
keys-end-right = Move its end right
keys-disarm = Stop the mouse from applying the last label
keys-confirm = Confirm the layer and move on
keys-label-everywhere = Review these words elsewhere, and label them
keys-split-word = Split the word
keys-merge-words = Merge the words
keys-split-sentence = Start a new sentence here
keys-merge-sentences = Merge with the next sentence
keys-skip = Skip the sentence, or take it back
keys-flag = Flag it, with a note
keys-unconfirm = Unconfirm it
keys-class = Set the document's class
keys-confirm-all = Confirm this layer in the whole document
keys-drop-suggestions = Remove this layer's suggestions
keys-table = Switch between text and table
keys-help = Show all keys
keys-moving = Moving
keys-labelling = Labelling
keys-boundaries = Words and sentences
keys-document = Document
keys-nothing-changed = There was nothing to change.
keys-last-confirmed = Confirmed. That was the last sentence.
keys-export = Export it
keys-bar-move = move
keys-bar-extend = extend
keys-bar-jump = jump to word
keys-bar-label = label
keys-bar-outside = outside
keys-bar-confirm = confirm
keys-bar-undo = undo
keys-bar-all = all keys
keys-history = Labels and history
keys-digit = Label the selection, or change a span's type
keys-nest = Nest an entity, keeping what it overlaps
keys-tab = In a tag: take it and go on to the next
keys-mouse = Mouse
keys-click = Click
keys-click-does = Select a span; again for the word. On a tag: type it
keys-drag = Drag
keys-drag-does = Select words, and apply the last label
keys-double-click = Double click
keys-double-click-does = The same, for one word
keys-drag-edge = Drag an edge
keys-drag-edge-does = Resize a span
keys-alt-drag = Alt drag
keys-alt-drag-does = Select by character; labelling splits the word
keys-title = Keys
keys-no-label = No label in this layer has the key { $digit }. Press L to find or add one.
keys-touch = Touch
keys-tap = Tap
keys-swipe = Drag across
keys-swipe-does = Select words of the open sentence; then tap a label
keys-extend-tap = Extend, tap
keys-extend-tap-does = Select up to that word, or to a relation's other end
keys-previous-document = Previous document
keys-next-document = Next document
