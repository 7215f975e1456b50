"""What a Chinese sentence asserts."""

from bisect import bisect_right

from novelmem.reading.records import Claim, Page


def find_claims(page: Page) -> list[Claim]:
    starts = [sentence.start for sentence in page.sentences]
    claims = []
    for mention in page.mentions:
        if page.text.startswith(("死了。", "去世了。"), mention.end):
            sentence = page.sentences[bisect_right(starts, mention.start) - 1]
            claims.append(Claim(mention.name, "life", "", "dead", sentence.start, sentence.end))
    return claims
