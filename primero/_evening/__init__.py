"""What spans hands: the balances, and who pays whom."""

from primero._evening.netting import Payment, few_payments

__all__ = ["Payment", "few_payments"]
