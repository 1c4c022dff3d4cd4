//! The `lexact` command.

fn main() {}
