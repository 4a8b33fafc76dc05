"""The commands' keywords, with their types. Each is the option of that name in the manual."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]

Columns: TypeAlias = Hashable | Iterable[Hashable]
"""A label, a position from 0, or several of these."""

Fields: TypeAlias = Mapping[Any, str | tuple[float, str]] | str | Iterable[str]
"""As in `{"name": "jaro-winkler", ("lat", "lon"): (0.01, "haversine")}`."""

Conditions: TypeAlias = Mapping[Any, Any] | str | Iterable[str]
"""As in `{"country": "DE"}` or `["population>=1000", "country!=DE"]`."""

Words: TypeAlias = str | Iterable[str]


class Reading(TypedDict, total=False):
    """What is compared, and by which distance. Every command takes these."""

    column: Columns
    metric: str | Callable[[Any, Any], float] | None
    field: Fields | None
    if_missing: float | Iterable[float] | None
    id: Hashable
    keep: Columns
    clean: Words | None
    ignore_case: bool
    iupac: bool
    matrix: Path | None
    as_: Literal["hex", "integer"] | None
    missing: Words | None
    fragments: int | None
    limit: int | None
    input_format: str | None
    encoding: str | None
    delimiter: str | None
    sheet: str | int | None
    header: bool | None
    threads: int | None
    seed: int | None
    progress: bool | None


class Writing(TypedDict, total=False):
    """A file to write in place of returning a frame."""

    output: Path | None
    output_format: str | None
    raw: bool


class Limits(TypedDict, total=False):
    """How near a match must be."""

    radius: float | None
    min_similarity: float | None


class Keys(TypedDict, total=False):
    """Which records may match."""

    same: Columns
    different: Columns
    where: Conditions | None


class Planning(TypedDict, total=False):
    """How the index is built. These change the time, never the answer."""

    plan: str | None
    pivots: int | None
    pivot_selection: str | None
    fanout: int | None
    leaf_size: int | None
    partition: str | None
    memory_budget: int | str | None
    build_call_budget: int | str | None


class SecondTable(TypedDict, total=False):
    """How a join's right side, or a search's queries, differ from the first table."""

    right_column: Columns
    right_id: Hashable
    right_field: Iterable[Columns] | None
    right_format: str | None
    right_encoding: str | None
    right_delimiter: str | None
    right_sheet: str | int | None
    right_header: bool | None


class SecondKeys(TypedDict, total=False):
    """The second table's keys and conditions."""

    right_same: Columns
    right_different: Columns
    right_where: Conditions | None


class Nearest(TypedDict, total=False):
    """How many matches to find."""

    k: int | None
    ties: bool
    count: bool


class Matching(Reading, Limits, Keys, Planning, total=False):
    """What all the commands take that find matches."""

    both_strands: bool


class Search(Matching, Nearest, SecondTable, SecondKeys, Writing, total=False):
    """The keywords of `search`."""

    query_limit: int | None
    no_text: bool


class Join(Matching, Nearest, SecondTable, SecondKeys, Writing, total=False):
    """The keywords of `join`."""

    how: Literal["inner", "left", "anti"] | None
    one_to_one: bool
    right_keep: Columns
    no_text: bool


class Dedupe(Matching, total=False):
    """The keywords of `dedupe`."""

    rule: Literal["leader", "components", "butina", "directional", "dbscan", "hdbscan"] | None
    prefer: str | None
    count_column: Hashable
    min_points: int | None
    min_cluster_size: int | None
    output: Path | None


class Cluster(Dedupe, total=False):
    """The keywords of `cluster`."""

    no_text: bool
    output_format: str | None
    raw: bool


class Pick(Reading, Writing, total=False):
    """The keywords of `pick`."""

    k: int | None
    where: Conditions | None
    no_text: bool


class Profile(Reading, Limits, Keys, SecondTable, SecondKeys, Writing, total=False):
    """The keywords of `profile`."""

    sample: int | None
    right_keep: Columns


class Fitting(Reading, Writing, total=False):
    """How an embedding is fitted."""

    method: Words | None
    dimensions: int | Iterable[int] | None
    norm: float | None
    largest_set: int | None
    candidate_sets: int | None
    measured: int | None
    variant: str | None
    rounds: int | None
    axis_ratio: float | None
    reference_sample: str | None
    negative_axes: str | None
    origin: str | None
    pivot_pairs: str | None
    landmarks: int | None
    pivot_selection: str | None


class Embed(Fitting, total=False):
    """The keywords of `embed`."""

    no_text: bool


class CompareEmbeddings(Fitting, total=False):
    """The keywords of `compare_embeddings`."""

    k: int | None
    radius: float | None
    class_: Hashable
    sample: int | None
    query_limit: int | None


class ComparePivots(Reading, Limits, Planning, Nearest, SecondTable, Writing, total=False):
    """The keywords of `compare_pivots`."""

    query_limit: int | None


class Index(Reading, Limits, Planning, total=False):
    """The keywords of `Index`. A limit is that of the usual search, for which it plans."""

    both_strands: bool


class OpenIndex(TypedDict, total=False):
    """The keywords of `Index.open`."""

    both_strands: bool
    threads: int | None


class IndexAdd(TypedDict, total=False):
    """The keywords of `Index.add`."""

    replace: bool | None
    id: Hashable

    missing: Words | None
    limit: int | None
    input_format: str | None
    encoding: str | None
    delimiter: str | None
    sheet: str | int | None
    header: bool | None
    threads: int | None
    progress: bool | None


class IndexCount(SecondTable, total=False):
    """The keywords of `Index.count`."""

    min_similarity: float | None
    where: Conditions | None
    among: Iterable[Any] | None
    missing: Words | None
    query_limit: int | None
    threads: int | None
    progress: bool | None


class IndexSearch(IndexCount, total=False):
    """The keywords of `Index.search`."""

    radius: float | None


class IndexWithin(IndexCount, total=False):
    """The keywords of `Index.within`."""

    k: int | None
    ties: bool
    no_text: bool
