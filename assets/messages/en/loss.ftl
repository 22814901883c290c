loss-entities =
    { $count ->
        [one] { $count } entity span left out: the format has no place for them.
       *[other] { $count } entity spans left out: the format has no place for them.
    }
loss-chunks =
    { $count ->
        [one] { $count } chunk left out: the format has no place for them.
       *[other] { $count } chunks left out: the format has no place for them.
    }
loss-pos =
    { $count ->
        [one] { $count } part-of-speech tag left out: the format has no place for them.
       *[other] { $count } part-of-speech tags left out: the format has no place for them.
    }
loss-relations =
    { $count ->
        [one] { $count } relation left out: the format has no place for them.
       *[other] { $count } relations left out: the format has no place for them.
    }
loss-classes =
    { $count ->
        [one] { $count } class label left out: the format has no place for them.
       *[other] { $count } class labels left out: the format has no place for them.
    }
loss-nested =
    { $count ->
        [one] { $count } nested or overlapping span left out: only the outermost fit.
       *[other] { $count } nested or overlapping spans left out: only the outermost fit.
    }
loss-crossing =
    { $count ->
        [one] { $count } span left out for crossing a phrase of the tree.
       *[other] { $count } spans left out for crossing a phrase of the tree.
    }
loss-touching =
    { $count ->
        [one] { $count } span joined to the one before: the IO scheme cannot part them.
       *[other] { $count } spans joined to the one before: the IO scheme cannot part them.
    }
loss-fragments =
    { $count ->
        [one] { $count } span in fragments written whole, from first word to last.
       *[other] { $count } spans in fragments written whole, from first word to last.
    }
loss-relation-end =
    { $count ->
        [one] { $count } relation left out because one end was not written with it.
       *[other] { $count } relations left out because one end was not written with it.
    }
loss-token-split =
    { $count ->
        [one] { $count } token split at white space, so that no column shifts.
       *[other] { $count } tokens split at white space, so that no column shifts.
    }
loss-respelt =
    { $count ->
        [one] { $count } tag respelt, for a character that the format cannot hold.
       *[other] { $count } tags respelt, for a character that the format cannot hold.
    }
loss-missing-entities =
    { $count ->
        [one] { $count } sentence written with entities not annotated.
       *[other] { $count } sentences written with entities not annotated.
    }
loss-missing-chunks =
    { $count ->
        [one] { $count } sentence written with chunks not annotated.
       *[other] { $count } sentences written with chunks not annotated.
    }
loss-missing-pos =
    { $count ->
        [one] { $count } sentence written with parts of speech not annotated.
       *[other] { $count } sentences written with parts of speech not annotated.
    }
loss-missing-relations =
    { $count ->
        [one] { $count } sentence written with relations not annotated.
       *[other] { $count } sentences written with relations not annotated.
    }
loss-too-large =
    { $count ->
        [one] { $count } document left out: a project file holds up to 1 GiB.
       *[other] { $count } documents left out: a project file holds up to 1 GiB.
    }
loss-columns =
    { $count ->
        [one] { $count } sentence written without the lemmas, heads and other CoNLL-U columns that were imported.
       *[other] { $count } sentences written without the lemmas, heads and other CoNLL-U columns that were imported.
    }
