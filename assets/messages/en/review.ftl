review-title = Review
review-layer = Layer
review-mistakes = Likely mistakes
review-mentions = Mentions
review-comparison = Compare two people
review-no-label = no label
review-page = { $first } to { $last } of { $count }
review-previous = Previous
review-next = Next
review-searching = Looking for mistakes
review-search = Look for mistakes
review-search-again = Look again
review-nothing-confirmed = Mistakes are looked for in confirmed sentences, and this layer has none yet.
review-go-annotate = Confirm some
review-found =
    { $count ->
        [0] Nothing looks wrong in { $sentences }.
        [one] One place in { $sentences } is worth a second look.
       *[other] { $count } places in { $sentences } are worth a second look.
    }
review-mistake-keys = ↑ and ↓ move, F fixes, D dismisses, and E opens the editor.
review-model-disagrees = a model that never saw this sentence disagrees
review-phrase-differs = labelled that way { $usual } of { $all } times
review-label-is-newer = confirmed before this label existed
review-fix = Fix
review-fixed = ✓ Changed
review-dismiss = Dismiss
review-dismissed = Dismissed
review-late =
    { $count ->
        [0] { $label } was added after you had confirmed { $sentences }. No likely mention was found there.
        [one] { $label } was added after you had confirmed { $sentences }. One likely mention there is listed first.
       *[other] { $label } was added after you had confirmed { $sentences }. { $count } likely mentions there are listed first.
    }
review-nowhere-else = It occurs nowhere else there
review-declared = Those sentences now count as checked for that label.
review-is-labelled = labelled { $label }
review-is-suggested = suggested as { $label }
review-is-outside = confirmed with no label
review-tick = Place { $number }
review-changed = Changed { $sentences }.
review-all-places = All { $count }
review-label-places =
    { $count ->
        [one] Label { $count } place
       *[other] Label { $count } places
    }
review-clear-places =
    { $count ->
        [one] Clear { $count } place
       *[other] Clear { $count } places
    }
review-unlisted = { $count } more are not shown. The box over the list ticks or unticks them too.
review-cut-short = One step takes the first { $count }. Repeat it for the rest.
review-no-mentions = Nothing in this layer has a label yet.
review-tick-phrases = Tick phrases to see them in context and change their label.
review-change-to = Change to
review-label = Label
review-filter = Phrases that contain
review-without-suggestions = Leave out suggestions
review-phrases = Phrases
review-more-phrases = { $count } rarer ones are not shown. Type part of one to find it.
review-choose-files = Choose person { $number }’s files
review-compare-advice = Choose each person’s export or project file of the same text, in any format that Tagloom reads.
review-nothing-shared = No sentence is confirmed in this layer by both. Person 1 has confirmed { $first }, and person 2 has confirmed { $second }.
review-span-f1 = Span F1
review-kappa = Cohen’s kappa, by token
review-shared = Sentences that both did
review-alone = Only person { $number }
review-person = Person { $number }
review-both = Both
review-by-label = By label
review-neither = Neither
review-settled =
    { $count ->
        [0] They agree on everything.
       *[other] { $settled } of { $count } settled.
    }
review-settle-keys = 1 or 2 takes that person’s, and 0 takes neither. A sentence with one left open is merged unconfirmed, with a flag.
review-merge = Merge into a new project
review-merged = Merged work
review-unsettled = The two people differ here.
review-merge-done = This is the merged set, as a new project.
review-second-look = Worth a second look
review-odd-phrase = “{ $text }” is { $usual } in { $count } of { $all } places, but { $odd } in another.
review-unlabelled = unlabelled
review-show = Show
review-is-right = It is right
