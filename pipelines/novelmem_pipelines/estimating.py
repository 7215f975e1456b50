"""What `write` should cost, without starting it."""

from novelmem.book import Book, desk_of
from novelmem_pipelines.chapter.estimate import estimate
from novelmem_pipelines.chapter.run import Order
from novelmem_pipelines.results import Cost


def estimate_of(book: Book, order: Order) -> Cost:
    order.check()
    desk = desk_of(book)
    old = None if order.rewrite is None else desk.contents().chapter(order.rewrite)
    return estimate(desk.settings, order.chapters, *order.sizes(desk, old))
