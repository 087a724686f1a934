"""Turkish."""

from sortal.languages.language import Language, endings, words


def lower(word: str) -> str:
    """The dotted and the dotless i are two letters, each with its own capital."""
    return word.replace("İ", "i").replace("I", "ı").lower()


TURKISH = Language(
    "tr",
    apostrophe_suffixes=True,
    lower=lower,
    function_words=words(
        """bir bu şu o bunlar şunlar onlar bunu bunun onu onun ona ben sen biz siz kendi her hiç hep
        bütün tüm bazı birkaç biri şey kim ne neden niçin nasıl nerede hangi ve veya ya yahut ile
        ama fakat ancak çünkü eğer ise ki hem de da mi mı mu mü için gibi kadar göre karşı rağmen
        dolayı sonra önce üzere diye değil olmak olan olarak etmek çok az daha en bile yani böyle
        öyle ayrıca yine"""
    ),
    conjunctions=words("ve veya"),
    verb_endings=endings("mak mek"),
    negations=words("değil"),
)
