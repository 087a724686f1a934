"""French."""

from sortal.languages.cues import Cues
from sortal.languages.language import Language, endings, words

FRENCH = Language(
    "fr",
    head_first=True,
    one_spelling=lambda word: word.replace("œ", "oe"),
    function_words=words(
        """le la les l un une des du de d au aux ce cet cette ces c ça cela tout tous toute chaque
        même je j tu il elle on nous vous ils elles me m te t se s moi toi lui eux y en mon ma mes
        ton ta tes son sa ses notre nos votre vos leur leurs qui que qu quoi dont où quel lequel
        celui celle être est sont était été sera soit avoir a ont avait et ou mais ni donc car si
        comme lorsque lorsqu quand à dans par pour sur sous avec sans entre vers chez contre depuis
        après avant selon ne n pas plus aussi très"""
    ),
    conjunctions=words("et ou"),
    articles=words("le la les l' un une du des au aux ce cet cette ces son sa ses"),
    prepositions=words("de d' du des à au aux en sur sous par pour dans contre sans entre"),
    plural_endings=endings("s> aux>al aux>ail x>"),
    verb_endings=endings("er>ait ger>geait cer>çait ir>irait ir>ait re>rait oir>ait oir>oyait"),
    adjective_endings=endings(">e eux>euse if>ive el>elle en>enne er>ère ique able ible aire oire"),
    adverb_endings=endings("ment"),
    negations=words("ne pas jamais"),
    joiners=words("de d'"),
    also_called=("aussi appelé", "aussi appelée", "appelé aussi", "appelée aussi"),
    empty_modifiers=words(
        """seul autre certain divers différent nombreux plusieurs quelque tel présent dernier
        suivant précédent propre principal important nécessaire possible"""
    ),
    generic_nouns=words(
        """an année cas chose exemple façon fois forme groupe jour nombre partie sorte temps type"""
    ),
    kind_nouns=words("sorte type espèce genre variété forme catégorie famille groupe race"),
    cues=Cues(
        definite="le, la, les, l'",
        indefinite="un, une, tout, toute",
        of="de, d', d'un, du, des",
        copula="est, sont, c' est, ce sont",
        past_copula="était, étaient, fut",
        relative="qui, que, qu', dont, où, lequel, laquelle",
        such_as="""comme, tel que, telle que, tels que, telles que, tel qu', telle qu', tels qu',
        telles qu', par exemple, à savoir""",
        including="notamment, y compris, en particulier, parmi lesquels, parmi lesquelles",
        other="autre, autres",
        one_of="""l'un des, l' une des, un des, une des, fait partie des, font partie des,
        appartient aux, appartiennent aux""",
        called="""appelé, appelée, appelés, appelées, nommé, nommée, nommés, nommées, dénommé,
        dénommée, connu sous le nom de, connue sous le nom de""",
        names="on appelle, on nomme, on entend par, s' appelle, s' appellent, se nomme",
        means="""désigne, désignent, signifie, s' entend de, s' entend comme, se définit comme,
        défini comme, définie comme, définis comme, définies comme, consiste à, consiste en""",
        serves="permet, sert à, assure, représente, décrit, mesure, correspond à, se compose",
        term_for="terme, mot, nom, expression, notion",
        pointing="""ce, cet, cette, ces, cela, ceci, ici, aussi, également, donc, alors, ainsi,
        cependant, toutefois, mais, ne, n', pas, suivant, suivante, suivants, suivantes""",
        judging="""bon, bonne, meilleur, meilleure, mauvais, mauvaise, important, importante,
        essentiel, essentielle, majeur, majeure, principal, principale, seul, seule, même, premier,
        première, excellent, excellente, véritable, clé""",
        adjectives="""grand, grande, grands, grandes, petit, petite, petits, petites, gros, grosse,
        long, longue, jeune, jeunes, vieux, vieille, ancien, ancienne, nouveau, nouvelle, nouveaux,
        nouvelles, nombreux, nombreuses, certains, certaines, plusieurs, divers, diverses""",
    ),
)
