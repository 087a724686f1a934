"""Swedish."""

from sortal.languages.language import Language, endings, words

SWEDISH = Language(
    "sv",
    compounds=True,
    function_words=words(
        """en ett den det de denna detta dessa jag du han hon vi ni mig dig honom henne oss er dem
        sig man min din sin sitt sina hans hennes dess vår deras vara är var varit ha har hade haft
        bli blir blev blivit kan kunde ska skulle vill och eller men att som om när då eftersom än i
        av med till på för från vid över under efter före mot hos mellan utan inom ut in upp ned
        inte också så bara här där vad vem vilken all alla allt någon något några ingen varje samma
        sådan mycket själv"""
    ),
    conjunctions=words("och eller"),
    articles=words("en ett den det de"),
    prepositions=words("av för till på i med"),
    plural_endings=endings("er> ar> or>a en> et> n>"),
    verb_endings=endings("a>ande"),
    adjective_endings=endings("ig isk bar lös"),
    negations=words("inte aldrig"),
)
