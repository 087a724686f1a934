"""Portuguese."""

from sortal.languages.cues import Cues
from sortal.languages.language import Language, endings, words

PORTUGUESE = Language(
    "pt",
    head_first=True,
    function_words=words(
        """o a os as um uma uns umas de do da dos das em no na nos nas num numa ao aos à às por pelo
        pela pelos pelas para com sem sobre entre até desde depois este esta isto esse essa isso
        aquele aquela aquilo todo todos mesmo muito eu tu ele ela nós vós eles elas você me te se
        lhe lhes meu minha teu seu sua seus suas nosso dele dela que quem qual onde quando como ser
        é são era foi foram estar está haver há ter tem e ou mas nem porque não já mais só também"""
    ),
    conjunctions=words("e ou"),
    articles=words("o a os as um uma do da dos das no na nos nas ao aos à às pelo pela seu sua"),
    prepositions=words(
        """de do da dos das a ao aos à às em no na nos nas por pelo pela para com sem sobre
        contra"""
    ),
    plural_endings=endings("s> es> ões>ão ães>ão ais>al éis>el óis>ol ns>m"),
    verb_endings=endings("ar>ava er>ia ir>ia"),
    adjective_endings=endings("o>a or>ora al vel ar nte ista"),
    adverb_endings=endings("mente"),
    negations=words("não nunca"),
    joiners=words("de"),
    also_called=("também chamado", "também chamada", "também conhecido como"),
    empty_modifiers=words(
        """outro certo diverso diferente vário tal presente último seguinte anterior próprio
        principal importante necessário possível"""
    ),
    generic_nouns=words(
        """ano caso coisa dia exemplo forma grupo maneira número parte tempo tipo vez"""
    ),
    kind_nouns=words("tipo espécie género gênero variedade forma família grupo raça"),
    cues=Cues(
        definite="o, a, os, as",
        indefinite="um, uma, uns, umas, qualquer",
        of="de, do, da, dos, das",
        copula="é, são",
        past_copula="era, eram, foi",
        relative="que, cujo, cuja, onde, quando",
        such_as="como, tais como, por exemplo, a saber",
        including="incluindo, especialmente, nomeadamente, em particular",
        other="outro, outra, outros, outras",
        one_of="um dos, uma das, pertence aos, pertence às",
        called="chamado, chamada, chamados, chamadas, denominado, denominada, conhecido como",
        names="chama-se, chamam-se, denomina-se, designa-se, entende-se por",
        means="significa, designa, refere-se a, definido como, definida como, consiste em",
        serves="permite, serve para, garante, representa, descreve, mede",
        term_for="termo, palavra, nome, expressão, conceito",
        pointing="""este, esta, estes, estas, isto, esse, essa, isso, aqui, também, então, assim,
        mas, porém, não, seguinte, seguintes""",
        judging="""bom, boa, melhor, mau, má, importante, essencial, principal, único, única, mesmo,
        mesma, primeiro, primeira, excelente""",
        adjectives="""grande, grandes, pequeno, pequena, pequenos, pequenas, novo, nova, antigo,
        antiga, muitos, muitas, alguns, algumas, vários, várias""",
    ),
)
