//! Why a program does not compile.

use crate::check::SyntaxSlip;

pub fn syntax_slip(slip: &SyntaxSlip) -> String {
    match *slip {}
}
