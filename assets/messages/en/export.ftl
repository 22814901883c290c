export-zip = A zip of { $count } files
export-download = Download
export-classes-only = Classes only
export-code-points = Code points, for scripts
export-utf16 = UTF-16 units, for doccano itself
export-unconfirmed = Include unconfirmed sentences
export-unset = Include only their text, marked as not annotated
export-document-marks = Mark documents with -DOCSTART-
export-add-layer = Add { $layer }
export-labels = Labels: { $kept } of { $all }
export-split = Split into train, dev and test
export-shares = Shares
export-seed = Seed
export-fate-unset = Marked as not annotated: { $states }.
export-fate-out = Left out: { $states }.
export-part = { $name }: { $documents }, { $sentences }
export-declare-absent = { $labels } does not occur in them
export-nothing = Nothing to export yet.
export-nothing-advice = {" "}Confirm a sentence with Enter, or include unconfirmed sentences.
export-count =
    { $count ->
        [one] { $count } sentence will be exported.
       *[other] { $count } sentences will be exported.
    }
export-too-few = A split keeps each document whole, and there are too few to fill every set.
export-skipped = Left out as skipped: { $count }.
export-damaged =
    { $count ->
        [one] Left out because their records are damaged: { $count } sentence.
       *[other] Left out because their records are damaged: { $count } sentences.
    }
export-confirmed = { $confirmed } confirmed
export-outdated = { $outdated } confirmed before { $labels } was added
export-edited = { $edited } edited but not confirmed
export-suggested = { $suggested } with only suggestions
export-blank = { $blank } not annotated
export-project = The whole project as it stands: every document, label and suggestion, and its rules and models. Drop the file on Tagloom to restore it.
export-spacy-advice = To train spaCy, split the export, unzip it, and run:
