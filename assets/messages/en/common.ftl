common-sentences =
    { $count ->
        [one] { $count } sentence
       *[other] { $count } sentences
    }
common-documents =
    { $count ->
        [one] { $count } document
       *[other] { $count } documents
    }
common-tokens =
    { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }
common-files =
    { $count ->
        [one] { $count } file
       *[other] { $count } files
    }
common-cancel = Cancel
common-close = Close
common-undo = Undo
common-name = Name
common-rename = Rename
common-delete = Delete
common-save = Save
common-progress = Progress
common-none = None
common-preview = Preview
common-counting = Counting…
common-save-svg = Save as SVG
common-save-png = Save as PNG
common-add-text = Add text
common-word = Word
common-entities = Entities
common-chunks = Chunks
common-entity = Entity
common-chunk = Chunk
common-format = Format
common-scheme = Tag scheme
common-offsets = Offsets count
common-layer = Layer
common-class = Class
common-export = Export
common-named = { $name }: { $value }
common-or = { $first } or { $second }
common-parts-of-speech = Parts of speech
common-relations = Relations
common-pos = POS
common-relation = Relation
common-no-png = The browser could not make a PNG of this. Try SVG.
common-sentences-confirmed = Sentences confirmed
