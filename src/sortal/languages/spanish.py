"""Spanish."""

from sortal.languages.language import KindCues, Language, endings, words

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
    noun_cues=words("el la los las un una del al"),
    joiners=words("de"),
    generic_nouns=words(
        """año caso cosa día ejemplo forma grupo lugar manera número parte tiempo tipo vez"""
    ),
    kind_cues=KindCues(
        such_as=words("como"),
        other=words("otros otras"),
        copula=words("es son"),
        indefinite=words("un una"),
    ),
)
