"""The notation: a tolerant streaming reader, and a writer of the clean form."""

from primero._notation.anonymity import Anonymiser
from primero._notation.boundaries import NEXT_WORDS, Place, dealer_after, next_hand_at, place_of
from primero._notation.edits import (
    branch_of,
    check_step,
    check_writable,
    clean_name,
    inserted,
    note_step,
    replaced,
    with_carried,
    with_changes,
    with_header,
    with_other_rules,
)
from primero._notation.files import (
    SAMPLES,
    Spooled,
    all_errors_together,
    natural_order,
    read_path,
    read_stream,
    read_string,
    sample_path,
)
from primero._notation.headers import (
    HeaderBuilder,
    Setting,
    checked_players,
    coins_in,
    number_of,
    seating_of,
    setting_of,
    settings_of,
    without_comment,
)
from primero._notation.headings import is_title
from primero._notation.lines import HEADERS, HeaderLine, read_label, subject_of
from primero._notation.misgivings import cautions
from primero._notation.payments import payment_record
from primero._notation.reader import too_many_steps
from primero._notation.shorthand import read_typed_line, short_form_of, typed_sentence
from primero._notation.sources.opening import is_a_backup, is_duckdb, parts_of
from primero._notation.sources.text import blocks_of, decode_lines, decoded, too_long
from primero._notation.writer import hand_texts, header_lines, step_text
