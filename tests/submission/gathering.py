from functools import partial

from grader.submission.collect import Collector, Unread


def gather(name, files, limits):
    """A submission of files that are in memory."""
    collector = Collector(limits)
    collector.add_all(Unread(path, len(data), partial(bytes, data)) for path, data in files.items())
    return collector.finish(name)
