"""Spanish."""

from sortal.languages.cues import Cues
from sortal.languages.language import Language, endings, words

SPANISH = Language(
    "es",
    head_first=True,
    function_words=words(
        """el la los las lo un una uno unos unas al del este esta esto estos estas ese esa eso aquel
        todo todos otro otros otra algún alguno algo nada cada mucho muchos poco tanto yo tú él ella
        ellos ellas nosotros vosotros usted me te se nos os le les mí ti sí mi tu su sus nuestro
        vuestro suyo que qué quien cual cuyo donde cuando como ser es son era fue sido estar está
        están haber ha han hay había tener tiene y e o u ni pero sino si porque aunque de en a por
        para con sin sobre entre desde hasta hacia contra ante durante antes no ya muy más
        también"""
    ),
    conjunctions=words("y e o u"),
    articles=words("el la los las un una unos unas del al su sus este esta"),
    prepositions=words("de del a al en por para con sin sobre contra entre"),
    plural_endings=endings("s> es> ces>z ones>ón"),
    verb_endings=endings("ar>aba er>ía ir>ía"),
    adjective_endings=endings("o>a or>ora al ble ar nte ista"),
    adverb_endings=endings("mente"),
    negations=words("no nunca"),
    joiners=words("de"),
    also_called=("también llamado", "también llamada", "también conocido como"),
    empty_modifiers=words(
        """cierto diverso distinto diferente vario mismo tal presente último siguiente anterior
        propio principal importante necesario posible"""
    ),
    generic_nouns=words(
        """año caso cosa día ejemplo forma grupo lugar manera número parte tiempo tipo vez"""
    ),
    kind_nouns=words("tipo clase especie género variedad forma familia grupo raza"),
    cues=Cues(
        definite="el, la, los, las",
        indefinite="un, una, unos, unas, todo, toda",
        of="de, del",
        copula="es, son",
        past_copula="era, eran, fue",
        relative="que, cuyo, cuya, donde, cuando",
        such_as="como, tales como, por ejemplo, a saber",
        including="incluido, incluida, incluidos, incluidas, especialmente, en particular",
        other="otro, otra, otros, otras",
        one_of="uno de, una de, pertenece a, pertenecen a",
        called="llamado, llamada, llamados, llamadas, denominado, denominada, conocido como",
        names="se llama, se llaman, se denomina, se denominan, se entiende por, se conoce como",
        means="significa, designa, se refiere a, se define como, consiste en",
        serves="permite, sirve para, garantiza, representa, describe, mide, se compone",
        term_for="término, palabra, nombre, expresión, concepto",
        pointing="""este, esta, estos, estas, esto, ese, esa, eso, aquí, también, entonces, así,
        pero, sin embargo, no, siguiente, siguientes""",
        judging="""buen, bueno, buena, mejor, mal, mala, importante, esencial, principal, único,
        única, mismo, misma, primer, primera, excelente, clave""",
        adjectives="""gran, grandes, pequeño, pequeña, pequeños, pequeñas, nuevo, nueva, antiguo,
        antigua, muchos, muchas, algunos, algunas, varios, varias""",
    ),
)
