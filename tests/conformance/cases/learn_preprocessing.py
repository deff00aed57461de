"""The vocabularies and processors of tf.contrib.learn."""
import json

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib import learn
from tensorflow.contrib.learn.python.learn.preprocessing import CategoricalVocabulary, text

DOCUMENTS = ["the cat sat on the mat", "The dog's well-fed; HTTPServer XMLHttp camelCase ABC1 a_b", "", "naïve 猫 the dog sat"]
# Where a word is split and where it is not: capitals, digits, punctuation and letters outside ASCII.
HARD_TO_SPLIT = [
    "A Ab AB ABc ABCd ABCDe AbC AbcDefGhi abCd xABc", "ABC1 A1B HTTP2Server 2ndHTTP AB_c Ab_C", "AB-cd Ab-C -AB --", "AB'S O'Neil McDonald's 'tis it\u2019s",
    "ABé AbéC ÀBC ABÇ ÉtéHiver \uff21\uff22c", "²½ ٣ a\u0301b 猫ABc 😀AB😀", "AB\nCd AB\n", "a.b,c\td\u2013e", " ",
]


def rows(arrays):
    return [[each.tolist(), each.dtype.name] for each in arrays]


def split(documents):
    return (each.split() for each in documents)


result = {"tokens": list(text.tokenizer(DOCUMENTS))}
result["hard tokens"] = list(text.tokenizer(HARD_TO_SPLIT))
result["TOKENIZER_RE"] = [text.TOKENIZER_RE.findall(HARD_TO_SPLIT[0]), text.TOKENIZER_RE.sub("_", HARD_TO_SPLIT[1])]
result["tokens of bytes"] = outcome(lambda: list(text.tokenizer([b"ab"])), TypeError)
result["fitted on a generator"] = list(text.VocabularyProcessor(2, -1).fit(iter(["b a a", "c a c"])).vocabulary_._mapping.items())
for least in (0, 1, 2):
    processor = learn.preprocessing.VocabularyProcessor(5, min_frequency=least)
    ids = list(processor.fit_transform(DOCUMENTS))
    vocabulary = processor.vocabulary_
    result["min_frequency %d" % least] = [
        rows(ids), list(processor.reverse(ids)), rows(processor.transform(["cat unseen the"])), len(vocabulary),
        list(vocabulary._mapping.items()), vocabulary._reverse_mapping, sorted(vocabulary._freq.items()),
    ]
unfitted = learn.preprocessing.VocabularyProcessor(3, tokenizer_fn=split)
result["unfitted"] = [rows(unfitted.transform(["b a! b c d", "d"])), len(unfitted.vocabulary_)]
result["refitted"] = [rows(processor.fit_transform(["new new new new the"])), list(processor.vocabulary_._mapping)]
processor.save("vocab")
result["saved"] = rows(learn.preprocessing.VocabularyProcessor.restore("vocab").transform(DOCUMENTS))
result["state"] = [sorted(vars(processor)), sorted(vars(processor.vocabulary_))]
result["no such file"] = outcome(lambda: text.VocabularyProcessor.restore("absent"), tf.errors.NotFoundError)

vocabulary = CategoricalVocabulary(unknown_token="?")
for word, count in [("b", 5), ("a", 5), ("c", 9), ("d", 1), ("?", 3), ("e", 2), (7, 3), (4, 3)]:
    vocabulary.add(word, count)
result["before trim"] = [vocabulary.get("a"), vocabulary.get("fresh"), vocabulary.reverse(3), len(vocabulary)]
vocabulary.trim(1, 9)
vocabulary.freeze()
result["trimmed"] = [list(vocabulary._mapping.items()), vocabulary.get("zzz")]
result["no reverse"] = outcome(lambda: CategoricalVocabulary(support_reverse=False).reverse(0), ValueError)
result["given vocabulary"] = rows(text.VocabularyProcessor(2, vocabulary=vocabulary).transform(["a b"]))

encoder = learn.preprocessing.ByteProcessor(4)
encoded = list(encoder.fit_transform(["abcdef", "é", b"x", ""]))
result["bytes"] = [rows(encoded), list(encoder.reverse(encoded))]
table = [["0", "Male"], [1, "Female"], ["3", "Male"], [float("nan"), None], [1, "0"]]
for options in ({}, {"share": True}, {"min_frequency": 1}):
    processor = learn.preprocessing.CategoricalProcessor(**options)
    result["categories %s" % options] = [rows(processor.fit_transform(table)), rows(processor.transform([["new", "Male"]])), len(processor.vocabularies_)]
result["array of categories"] = rows(learn.preprocessing.CategoricalProcessor().fit_transform(np.array([[1.0], [np.nan], [2.0]])))
print("RESULT", json.dumps(result))
