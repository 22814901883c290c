wordnet-look-up = Look up a word
wordnet-look-up-selection = Look up in WordNet
wordnet-advice = Type an English word or phrase, in any form, such as “ships” or “gave up”.
wordnet-unknown = WordNet has no “{ $word }”. It holds English nouns, verbs, adjectives and adverbs.
wordnet-senses =
    { $count ->
        [one] { $count } sense
       *[other] { $count } senses
    }
wordnet-credit = WordNet 3.0, © 2006 Princeton University
wordnet-noun = noun
wordnet-verb = verb
wordnet-adjective = adjective
wordnet-adverb = adverb
wordnet-in-the-text = Find in the text
wordnet-synonyms = Synonyms
wordnet-antonyms = Antonyms
wordnet-hypernyms = Hypernyms
wordnet-instance-of = Instance of
wordnet-hyponyms = Hyponyms
wordnet-instances = Instances
wordnet-add = + Word list
wordnet-add-named = { $name }: add to a word list
wordnet-more = { $count } more
