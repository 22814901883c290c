storage-packing = Packing your work
storage-partial-backup = Some documents could not be read from storage. The file has all the others, and every unsaved edit.
storage-restoring = Restoring
storage-restored =
    { $count ->
        [one] Restored { $count } project.
       *[other] Restored { $count } projects.
    }
storage-cannot-open-work = Saved work cannot be opened: { $error }.
storage-cannot-open-project = That project cannot be opened: { $error }.
storage-not-moved = The project was not moved: { $error }.
storage-not-deleted = A project was not deleted: { $error }.
storage-cannot-leave = This project has work that is not saved, which leaving it would lose. See the message above.
storage-unnamed-project = My project
storage-reloading = This project was changed in another tab, and is being reloaded.
storage-would-overwrite = That would write over a damaged record, so it was not done.
storage-opening = Opening
storage-added-but = The documents were added, but { $error }. Reload the page to see them.
storage-reloaded = This project was changed in another tab. You are seeing the latest.
storage-busy = The project is being changed. Wait until that is done.
storage-nothing-suggested = There is nothing new to suggest.
storage-suggested = Suggested in { $amount }.
storage-cannot-undo = The project has changed since, so that cannot be undone.
storage-reload = Reload the page to go on, because { $error }.
storage-deleting = Deleting
storage-changing = Making the change
storage-taken-back = Undone.
