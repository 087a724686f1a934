"""French."""

from sortal.languages.language import KindCues, Language, endings, words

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
    articles=words("le la les l' un une du des au aux ce cet cette ces son sa ses"),
    prepositions=words("de d' du des à au aux en sur sous par pour dans contre sans entre"),
    plural_endings=endings("s> aux>al aux>ail x>"),
    verb_endings=endings("er>ait ger>geait cer>çait ir>irait ir>ait re>rait oir>ait oir>oyait"),
    adjective_endings=endings(">e eux>euse if>ive el>elle en>enne er>ère ique able ible aire oire"),
    adverb_endings=endings("ment"),
    negations=words("ne pas jamais"),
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
