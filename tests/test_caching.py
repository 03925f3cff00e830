import weakref

from voicehost.caching import cached_method


class Doubler:
    def __init__(self):
        self.calls = 0
        self.double = cached_method(self._double, 2)

    def _double(self, number):
        self.calls += 1
        return 2 * number


def test_results_are_kept_and_the_owner_goes_as_soon_as_it_is_dropped():
    doubler = Doubler()
    assert [doubler.double(3), doubler.double(3), doubler.calls] == [6, 6, 1]
    owner = weakref.ref(doubler)
    del doubler
    assert owner() is None
