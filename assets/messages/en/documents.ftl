documents-all = All sentences
documents-flagged = Flagged
documents-skipped = Skipped
documents-import-files = Import files
documents-import-folder = Import a folder
documents-search = Search
documents-search-placeholder = Search text, notes and document names
documents-look-in = Look in
documents-empty = This project has no documents yet. Add some text, or drop files anywhere on this page.
documents-aside = Projects, backups and the bin
documents-restore-named = Restore { $name }
documents-restore = Restore
documents-unreadable = Unreadable
documents-binned-project = { $name } (project)
documents-more =
    { $count ->
        [one] { $count } more document
       *[other] { $count } more documents
    }
documents-project-count =
    { $count ->
        [one] { $count } project
       *[other] { $count } projects
    }
documents-empty-warning = This deletes { $documents } and { $projects } for good, and cannot be undone.
documents-bin = Bin
documents-empty-bin = Empty the bin
documents-empty-question = Empty the bin?
documents-keep = Keep them
documents-delete-for-good = Delete for good
documents-select-all = Select all
documents-selected = { $count } selected
documents-set-class = Set class
documents-layer-confirmed = { $layer } confirmed
documents-select = Select { $name }
documents-flagged-sentences = Flagged sentences
documents-share = { $confirmed } of { $sentences }
documents-rename-named = Rename { $name }
documents-delete-named = Delete { $name }
documents-rename = Rename the document
documents-binned =
    { $count ->
        [one] Moved { $count } document to the bin.
       *[other] Moved { $count } documents to the bin.
    }
documents-unreadable-project = Unreadable project
documents-delete-project = Delete the project { $name }
documents-projects = Projects
documents-add-project = + New project
documents-backup = Backup
documents-backup-advice = Your work is only in this browser. A backup is one file with every project.
documents-download-project = Download this project
documents-restore-file = Restore from a file
documents-rename-project = Rename the project
documents-create = Create
documents-project-binned = Moved the project to the bin.
documents-searching = Searching…
documents-first-hits = The first { $count } sentences that match
documents-hit-count =
    { $count ->
        [one] { $count } sentence found
       *[other] { $count } sentences found
    }
documents-hits = Sentences found
