"""The club: every operation on a log, once, for any store and any front end."""

from primero._club.changes import Change, change_between, changed_lines, each_result, lost_payments
from primero._club.club import Club, Request
from primero._club.conflicts import ClashError, UnresolvedError, clashes_in_words, fork_in_words
from primero._club.corrections import (
    AddNote,
    Amend,
    Rename,
    Renaming,
    Restore,
    Void,
    Voiding,
    VoidNamed,
    changed_meanwhile,
    next_misfit,
)
from primero._club.edits import (
    AcceptMend,
    Decide,
    Edit,
    SetCarried,
    SetHeader,
    read_edit,
    read_totals,
)
from primero._club.finding import (
    NoSuchHandError,
    live_stream,
    newest_stream,
    season_in,
    summaries_in,
)
from primero._club.importing import Import, Intake, OnClash, on_clash_for, share_a_player
from primero._club.joining import Fork, Side
from primero._club.merging import MergeChoices, MergeReport
from primero._club.other_logs import OtherLog, backup_in, not_a_log
from primero._club.paying import (
    MoneySet,
    Pay,
    PayAll,
    PayListed,
    SetMoney,
    Settle,
    Settled,
    TakeBack,
    WhichCoinError,
    last_number,
)
from primero._club.practice import USUAL_RULES, Practice, Sitting
from primero._club.verifying import Verification
