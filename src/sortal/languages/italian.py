"""Italian."""

from sortal.languages.language import KindCues, Language, endings, words

ITALIAN = Language(
    "it",
    head_first=True,
    function_words=words(
        """il lo la i gli le l un uno una di del dello della dei degli delle dell a ad al allo alla
        ai agli alle all da dal dallo dalla dai dagli dalle dall in nel nello nella nei negli nelle
        nell su sul sullo sulla sui sugli sulle sull con col per tra fra contro questo questa quello
        quella tutto tutti ogni quanto io tu lui lei noi voi loro mi ti si ci c vi ne li mio tuo suo
        sua nostro vostro che chi cui quale dove come quando essere è sono era stato stare avere ha
        hanno fare e ed o ma se perché non più anche"""
    ),
    conjunctions=words("e ed o"),
    articles=words(
        """il lo la i gli le l' un uno una un' del dello della dell' dei degli delle al allo alla
        all' ai agli alle dal dalla dall' nel nella nell' nei nelle sul sulla sull'"""
    ),
    prepositions=words(
        """di d' del dello della dell' dei degli delle a ad al allo alla all' ai agli alle da dal
        dalla dall' in nel nella nell' per con su sul sulla sull' contro senza"""
    ),
    plural_endings=endings("i>o i>e e>a chi>co che>ca ghi>go ghe>ga i>io"),
    verb_endings=endings("are>ava ere>eva ire>iva"),
    adjective_endings=endings("o>a ale bile are nte ese"),
    adverb_endings=endings("mente"),
    negations=words("non mai"),
    noun_cues=words("il lo la i gli le l' un uno una un' del della dei delle nel nella"),
    joiners=words("di"),
    generic_nouns=words(
        """anno caso cosa esempio forma giorno gruppo modo numero parte tempo tipo volta"""
    ),
    kind_cues=KindCues(
        such_as=words("come"),
        other=words("altri altre"),
        copula=words("è sono"),
        indefinite=words("un una uno un'"),
    ),
)
