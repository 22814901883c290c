shell-fault = Tagloom has hit a fault and stopped. Work that was stored is safe. Reload the page to go on.
shell-language = Language of the interface
shell-documents = Documents
shell-annotate = Annotate
shell-explore = Explore
shell-unsaved = Your latest work is only in this tab
shell-unsaved-because = , because { $error }.{" "}
shell-retrying = Tagloom keeps trying.
shell-download-work = Download my work
shell-discard = Discard it and load the latest
shell-try-now = Try now
shell-damaged =
    { $count ->
        [one] { $count } stored record cannot be read
       *[other] { $count } stored records cannot be read
    }
shell-damaged-because = : { $first }. It has been left untouched, and everything else is here.
shell-at-risk = { $count } edits are not in any backup, and a browser may clear its storage without asking.
shell-back-up-now = Back up now
shell-later = Later
shell-saving = Saving…
shell-saved = Saved
shell-saving-failed = Saving failed
shell-updating = Updating…
shell-screens = Screens
shell-saved-where = {" "}in this browser
shell-add-to-project = Add text to this project
shell-rename-project = Rename this project
shell-new-project = New project
shell-back-up = Back up everything
shell-dismiss = Dismiss
shell-cancelled = Cancelled.
shell-worker-crashed = The background worker stopped, or could not start. Your annotations are safe. Try again, and it will restart. If it does not, reload the page.
shell-updated = A new version of Tagloom is ready. It opens the next time that you load the page.
shell-screen-not-downloaded = Tagloom could not download this screen. Check the connection and try again, or reload the page.
shell-reload = Reload now
