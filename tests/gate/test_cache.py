from trustladder.figures.page_reader import figures_of
from trustladder.services.page_cache import PageCache
from web_server import WebServer


def test_a_page_is_kept_only_for_its_time_within_its_size_and_if_it_was_read():
    with WebServer() as site:
        for number, (minutes, megabytes, status, hits) in enumerate(
            [(1, 1, 200, 1), (0, 1, 200, 2), (1, 0.0001, 200, 2), (1, 1, 403, 2)]
        ):
            cache, url = (
                PageCache(minutes, megabytes, allow_private=True),
                site.serve(f"/{number}", "Text. " * 99, status=status),
            )
            for _ in range(2):
                cache.pages({url.removeprefix("http://"): url})
            assert site.hits(f"/{number}") == hits


def test_figures_are_reused_by_the_next_call_but_not_by_one_beside_it():
    cache = PageCache(1, 1)
    with cache.reusing_figures():
        first = figures_of("The fee is $2.", None)
    with cache.reusing_figures():
        assert figures_of("The fee is $2.", None) is first
        with cache.reusing_figures():
            assert figures_of("The fee is $2.", None) is not first
    assert figures_of("The fee is $2.", None) is not first
