"""Italian."""

from sortal.languages.cues import Cues
from sortal.languages.language import Language, endings, words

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
    joiners=words("di"),
    also_called=("detto anche", "detta anche", "noto anche come"),
    empty_modifiers=words(
        """altro certo diverso vario stesso tale presente ultimo seguente precedente proprio
        principale importante necessario possibile"""
    ),
    generic_nouns=words(
        """anno caso cosa esempio forma giorno gruppo modo numero parte tempo tipo volta"""
    ),
    kind_nouns=words("tipo specie genere varietà forma famiglia gruppo razza"),
    cues=Cues(
        definite="il, lo, la, i, gli, le, l'",
        indefinite="un, uno, una, un', qualsiasi",
        of="di, d', del, dello, della, dell', dei, degli, delle",
        copula="è, sono",
        past_copula="era, erano, fu",
        relative="che, cui, dove, quando",
        such_as="come, quali, ad esempio, per esempio, come ad esempio",
        including="tra cui, fra cui, compresi, comprese, in particolare, soprattutto",
        other="altro, altra, altri, altre",
        one_of="uno dei, uno degli, una delle, appartiene ai, appartiene agli, appartiene alle",
        called="chiamato, chiamata, chiamati, chiamate, detto, detta, denominato, denominata",
        names="si chiama, si chiamano, si dice, si definisce, si intende, si intende per",
        means="significa, indica, designa, si riferisce a, definito come, definita come, consiste",
        serves="permette, consente, serve a, garantisce, rappresenta, descrive, misura",
        term_for="termine, parola, nome, espressione, concetto",
        pointing="""questo, questa, questi, queste, ciò, qui, anche, quindi, dunque, allora, ma,
        però, tuttavia, non, seguente, seguenti""",
        judging="""buon, buono, buona, migliore, importante, essenziale, principale, unico, unica,
        stesso, stessa, primo, prima, ottimo, ottima""",
        adjectives="""grande, grandi, piccolo, piccola, piccoli, piccole, nuovo, nuova, antico,
        antica, molti, molte, alcuni, alcune, vari, varie, diversi, diverse""",
    ),
)
