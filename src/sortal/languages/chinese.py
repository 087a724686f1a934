"""Chinese."""

from sortal.languages.language import Language, words

CHINESE = Language(
    "zh",
    spaces_words=False,
    function_words=words(
        """的 地 得 了 着 过 是 在 有 这 那 这个 那个 这些 那些 个 些 一个 每 各 我 你 他 她 它 我们
        你们 他们 它们 自己 其 之 所 什么 谁 哪 不 没 没有 很 也 都 就 还 又 更 最 太 会 能 可以 要
        把 被 对 从 到 向 给 为 于 以 和 与 及 或 或者 而 但 但是 因为 所以 如果 吗 呢 吧 等 第
        著 過 這 這個 那個 這些 個 一個 我們 你們 他們 什麼 誰 沒 沒有 還 會 對 從 給 為 於 與"""
    ),
    conjunctions=words("和 与 與 及 或 或者"),
    negations=words("不 没 没有 沒 沒有 未"),
)
