"""French."""

from sortal.languages.language import KindCues, Language, words

FRENCH = Language(
    "fr",
    head_first=True,
    function_words=words(
        """le la les l un une des du de d au aux ce cet cette ces c ça cela tout tous toute chaque
        même je j tu il elle on nous vous ils elles me m te t se s moi toi lui eux y en mon ma mes
        ton ta tes son sa ses notre nos votre vos leur leurs qui que qu quoi dont où quel lequel
        celui celle être est sont était été sera soit avoir a ont avait et ou mais ni donc car si
        comme lorsque lorsqu quand à dans par pour sur sous avec sans entre vers chez contre depuis
        après avant selon ne n pas plus aussi très"""
    ),
    conjunctions=words("et ou"),
    noun_cues=words("le la les l' un une du des au aux"),
    joiners=words("de d'"),
    generic_nouns=words(
        """an année cas chose exemple façon fois forme groupe jour nombre partie sorte temps type"""
    ),
    kind_cues=KindCues(
        such_as=words("comme"),
        other=words("autres"),
        copula=words("est sont"),
        indefinite=words("un une des"),
    ),
)
