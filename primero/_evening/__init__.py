"""What spans hands: the balances, and who pays whom."""

from primero._evening.balance import Balance, balances, corrections_of
from primero._evening.netting import Payment, few_payments

__all__ = ["Balance", "Payment", "balances", "corrections_of", "few_payments"]
