"""Italian."""

from sortal.languages.language import KindCues, Language, words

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
