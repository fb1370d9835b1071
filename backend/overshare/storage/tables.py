"""The schema. Times are seconds since 1970, UTC. Every change here needs a migration."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()


def _owner(name: str, target: str, *, primary_key: bool = False, nullable: bool = False) -> Column[int]:
    reference = ForeignKey(target, ondelete="CASCADE")
    return Column(name, Integer, reference, primary_key=primary_key, nullable=nullable, index=not primary_key)


# Exactly one row.
state = Table(
    "state",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),  # Rises with every change to a post.
    Column("generation", Integer, nullable=False),  # Rises whenever posts are removed.
    Column("needs_scrub", Boolean, nullable=False),  # Erased rows may still be in the files.
    Column("rescanned_at", Integer),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("remote_id", Text, nullable=False),
    Column("handle", Text, nullable=False),
    Column("followed", Boolean, nullable=False, server_default="0"),  # Proven, and fetched at each rescan.
    Column("fetch_cursor", Text),  # Where an unfinished fetch goes on.
    Column("fetch_started_at", Integer),  # When that fetch began.
    Column("fetched_until", Integer),  # Every post older than this has been fetched.
    Index("ix_accounts_identity", "platform", "remote_id", unique=True),
    sqlite_autoincrement=True,
)

posts = Table(
    "posts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("account_id", Integer, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False),
    Column("key", Text, nullable=False),
    Column("remote_id", Text),
    Column("kind", Text, nullable=False),
    Column("created_at", Integer),
    Column("version", Integer, nullable=False),
    Column("truncated", Boolean, nullable=False),
    Column("has_media", Boolean, nullable=False),
    Column("added_at", Integer, nullable=False),
    Column("scan_id", Integer),  # The scan that first found it; null if captured while browsing.
    Column("last_scan_id", Integer),  # Lets a scan count each post once.
    Column("unseen", Boolean, nullable=False),  # Found in the background, and not yet shown.
    Column("revision", Integer, nullable=False, index=True),
    Column("url", Text),
    Column("place", Text),
    Column("text", Text, nullable=False),
    Index("ix_posts_key", "key", unique=True),
    Index("ix_posts_account", "account_id", "kind", "created_at", "has_media"),
    Index("ix_posts_unseen", "id", sqlite_where=text("unseen = 1")),
    sqlite_autoincrement=True,
)

# The keys of a post's other versions.
aliases = Table("aliases", metadata, Column("key", Text, primary_key=True), _owner("post_id", "posts.id"))

# The detector's findings, before the user's policy. A post without one is waiting to be scored.
verdicts = Table(
    "verdicts",
    metadata,
    _owner("post_id", "posts.id", primary_key=True),
    Column("model_version", Text, nullable=False, index=True),
    Column("risk", Integer, nullable=False),
    Column("reason", Text),  # Why it was not checked; null if it was.
    Column("aspects", Text, nullable=False),  # Names, separated by spaces.
    Column("verdict", Text, nullable=False),  # The whole of it, as JSON.
    Index("ix_verdicts_reason", "reason", sqlite_where=text("reason IS NOT NULL")),
)

decisions = Table(
    "decisions",
    metadata,
    _owner("post_id", "posts.id", primary_key=True),
    Column("decision", Text, nullable=False),  # deleted, fine or wrong
    Column("decided_at", Integer, nullable=False),
)

# Posts deleted on the site before they were ever stored, which an old archive may still bring.
deletions = Table(
    "deletions",
    metadata,
    Column("key", Text, primary_key=True),
    _owner("account_id", "accounts.id"),
    Column("deleted_at", Integer, nullable=False),
)

scans = Table(
    "scans",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("account_id", "accounts.id", nullable=True),
    Column("kind", Text, nullable=False),  # import, timeline, daily, fetch or rescore
    Column("source", Text, nullable=False),  # A file name or a handle.
    Column("outcome", Text, nullable=False),  # running, complete, partial, stopped, interrupted or failed
    Column("message", Text),
    Column("started_at", Integer, nullable=False),
    Column("updated_at", Integer, nullable=False),
    Column("seen", Integer, nullable=False, server_default="0"),
    Column("added", Integer, nullable=False, server_default="0"),
    Column("expected", Integer),  # How many posts the site says there are.
    Column("scored", Integer, nullable=False, server_default="0"),
    Column("to_score", Integer),  # Null until reading has ended.
    Column("damaged", Integer, nullable=False, server_default="0"),
    Column("problems", JSON, nullable=False, server_default="[]"),  # The first damaged rows, by name.
    sqlite_autoincrement=True,
)

# Bluesky and Mastodon accounts that the extension has seen signed in.
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("remote_id", Text, primary_key=True),
    Column("handle", Text, nullable=False),
)

# Hashes of erased accounts, which nothing in the background may bring back.
erasures = Table("erasures", metadata, Column("digest", Text, primary_key=True))
