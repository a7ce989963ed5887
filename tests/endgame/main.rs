//! Coupon Go, and the exact values of endgames.

mod coupon;
