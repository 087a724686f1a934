"""German."""

from sortal.languages.cues import Cues
from sortal.languages.language import FeaturePattern, Language, endings, words

GERMAN = Language(
    "de",
    capitalises_nouns=True,
    compounds=True,
    one_spelling=lambda word: word.replace("ß", "ss"),
    function_words=words(
        """der die das den dem des ein eine einer einem einen eines kein keine dieser diese dieses
        diesem diesen jener jeder jede jedes all alle alles einige mancher solcher welcher ander
        andere anderer ich du er sie es wir ihr mich mir dich dir ihn ihm uns euch ihnen sich man
        mein dein sein seine ihre unser euer dessen deren denen derselbe etwas nichts was wer wo wie
        ist sind bin bist war waren gewesen haben hat hatte werden wird wurde worden können kann
        müssen muss sollen wollen und oder aber sondern denn dass daß weil wenn ob als indem während
        doch also in im ins an am auf aus bei beim mit nach von vom zu zum zur für durch gegen ohne
        um über unter vor hinter zwischen bis nicht auch noch nur so sehr da dann dort hier nun
        jetzt wieder damit dazu selbst sonst zwar viel weiter hin einmal"""
    ),
    conjunctions=words("und oder sowie"),
    articles=words(
        """der die das den dem des ein eine einer einem einen eines im am zum zur vom beim"""
    ),
    prepositions=words("von vom für in im an am auf zu zum zur mit gegen"),
    plural_endings=endings("n> en> e> s> es> er> ern> nen>"),
    oblique_endings=("en", "em"),
    verb_endings=endings("en>end ln>lnd rn>rnd"),
    adjective_endings=endings(">ere ig lich isch bar los"),
    negations=words("nicht nie kein"),
    also_called=("auch genannt", "auch bekannt als"),
    empty_modifiers=words(
        """bestimmt verschieden einzeln gleich ähnlich heutig letzt nächst eigen wichtig nötig
        möglich meist"""
    ),
    generic_nouns=words(
        """anfang anzahl art arten ausdruck bedeutung begriff beispiel bereich bild ding drittel
        ende fall folge form frage gegend gegenteil grund gruppe hälfte hilfe idee jahr jahrhundert
        jahrzehnt lauf leute mal meinung menge mensch milliarde million minute mitte möglichkeit
        monat nähe name person problem prozent regel reihe rest rolle sache seite sinn sorte stelle
        stück stunde tag teil thema unterschied viertel weise woche wort zahl zeit ziel zweck januar
        februar märz april mai juni juli august september oktober november dezember"""
    ),
    kind_nouns=words("Art Sorte Form Typ Gattung Familie Gruppe Rasse"),
    feature_patterns=(
        FeaturePattern("is a", "_ sein ein N"),
        FeaturePattern("is a", "N wie _"),
        FeaturePattern("has", "_ haben|besitzen|enthalten N"),
        FeaturePattern("has", "_ mit N", is_sure=False),
        FeaturePattern("has", "N von _", is_sure=False),
        FeaturePattern("made of", "_ bestehen|sein|werden? aus N"),
        FeaturePattern("is used for", "_ dienen|brauchen|benutzen man? zu|zum|zur|für|als N"),
        FeaturePattern("is used for", "_ für|zum N", is_sure=False),
        FeaturePattern("is found in", "_ leben|wachsen|wohnen|liegen in|im|auf|an|am N"),
        FeaturePattern("is found in", "_ in|im|auf N", is_sure=False),
    ),
    cues=Cues(
        definite="der, die, das, den, dem",
        indefinite="ein, eine, einen, einem, einer",
        of="von, vom, des, eines",
        copula="ist, sind",
        past_copula="war, waren",
        relative="welcher, welche, welches, wenn, wo",
        such_as="wie, wie etwa, wie zum beispiel, zum beispiel, z.b., beispielsweise, nämlich",
        including="darunter, insbesondere, vor allem, einschließlich",
        other="andere, anderen, anderer, weitere, weiteren",
        one_of="einer der, eine der, eines der, gehört zu, gehören zu, zählt zu, zählen zu",
        called="namens, genannt",
        names="nennt man, bezeichnet man, versteht man, bezeichnet man als, man nennt",
        means="bedeutet, bezeichnet, steht für, definiert als",
        serves="dient, besteht aus, beschreibt, ermöglicht, misst, regelt, sorgt",
        term_for="begriff, wort, name, ausdruck, bezeichnung",
        pointing="""dies, diese, dieser, dieses, diesen, hier, dort, auch, aber, also, dann,
        deshalb, daher, jedoch, nicht, noch, so, sie, ihn""",
        judging="""gut, gute, guter, gutes, beste, wichtig, wichtige, wichtiger, wichtiges,
        wichtigste, einzige, erste, beliebte, beliebter, beliebtes""",
    ),
)
