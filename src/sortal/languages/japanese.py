"""Japanese."""

from sortal.languages.language import Language, words

JAPANESE = Language(
    "ja",
    spaces_words=False,
    function_words=words(
        """は が を に へ で と や の も から まで より か ね よ ば て た だ な です ます ない ぬ ず
        でし まし ませ ん れる られる れ られ する し さ いる い ある あり なる なり こと もの ため
        この その あの どの これ それ あれ どれ ここ そこ 私 彼 彼女 など だけ また または および
        しかし そして とても"""
    ),
    conjunctions=words("と や または および"),
    negations=words("ない ぬ ず"),
)
