//! Amounts as people write them.

/// Whether Unicode classes `c` as a currency symbol.
pub(super) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '֏' | '؋' | '৲' | '৳' | '૱' | '௹' | '฿' | '៛')
        || matches!(
            c,
            '\u{20A0}'..='\u{20CF}' | '\u{FDFC}' | '﹩' | '＄' | '￠' | '￡' | '￥' | '￦'
        )
}
