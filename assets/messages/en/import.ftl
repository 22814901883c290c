import-no-text = There is no text to analyse. Paste or type some, or try a sample.
import-no-room = The browser had no room for that text.
import-reading = Reading
import-choose-reading = Choose how to read it
import-added =
    { $count ->
        [one] Added { $count } document.
       *[other] Added { $count } documents.
    }
import-added-without =
    { $count ->
        [one] Added { $documents }, without { $count } bad record.
       *[other] Added { $documents }, without { $count } bad records.
    }
import-unicode = Unicode
import-western = Western European
import-central = Central European
import-cyrillic = Cyrillic
import-greek = Greek
import-turkish = Turkish
import-hebrew = Hebrew
import-arabic = Arabic
import-old-mac = Old Mac
import-japanese = Japanese
import-simplified = Simplified Chinese
import-traditional = Traditional Chinese
import-korean = Korean
import-detect = Detect for each file
import-choose = Choose…
import-encoding = Encoding
import-tag-names = Tag names, from 0 up
import-as-confirmed = Take the labels as confirmed
import-empty-is-checked =
    { $count ->
        [one] Take the { $count } record with no spans as checked
       *[other] Take the { $count } records with no spans as checked
    }
import-per-file = A file
import-per-paragraph = A paragraph
import-per-line = A line
import-as-marked = As the file has it
import-per-sentence = A sentence
import-folder-name = The folder's name
import-file-name = The file's name
import-named-column = Column “{ $name }”
import-document-per = A document is
import-text-column = Text column
import-index = Number
import-pos = Part of speech
import-unused = Not read
import-column = Column { $number }
import-title = Import { $name }
import-without =
    { $count ->
        [one] Import without { $count } bad record
       *[other] Import without { $count } bad records
    }
import-action = Import
import-suggest = Suggest the tags that are missing
import-nothing = Nothing can be imported as it is read now.
import-confirmed =
    { $count ->
        [one] { $count } sentence confirmed
       *[other] { $count } sentences confirmed
    }
import-suggested =
    { $count ->
        [one] { $count } sentence with suggestions
       *[other] { $count } sentences with suggestions
    }
import-blank =
    { $count ->
        [one] { $count } sentence not annotated
       *[other] { $count } sentences not annotated
    }
import-format-files =
    { $count ->
        [one] { $format } ({ $count } file)
       *[other] { $format } ({ $count } files)
    }
import-and-more = { $labels } and { $count } more
import-from = From: { $formats }
import-classes =
    { $count ->
        [one] Classes: { $count } document
       *[other] Classes: { $count } documents
    }
import-new-labels = New labels: { $labels }
import-problems = Problems
import-bad-records =
    { $count ->
        [one] { $count } record cannot be read
       *[other] { $count } records cannot be read
    }
import-unlisted = And { $count } more.
import-notes = Notes
import-worth-knowing = Worth knowing
import-folder-unreadable = The browser could not read the folder { $name }.
import-folder-empty = There are no files in that folder.
import-sheet = Sheet
