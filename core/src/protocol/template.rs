//! The fixed text of every reply, in one table.

macro_rules! templates {
    ($($name:ident = $text:expr,)*) => {
        /// A piece of a reply, in which each `%` stands for a number. Its value is its index in
        /// [`TABLE`]. With a search instead, an error reply takes 3,900 more Cortex-M0 instructions.
        #[derive(Clone, Copy)]
        #[repr(usize)]
        pub(super) enum Template { $($name = start_of(Order::$name)),* }

        /// Each template in order, with a NUL after it.
        pub(super) const TABLE: &str = concat!($($text, "\0"),*);

        #[derive(Clone, Copy)]
        enum Order { $($name),* }

        /// The length of the templates before `wanted`, with their NULs.
        const fn start_of(wanted: Order) -> usize {
            0 $(+ if (Order::$name as u8) < wanted as u8 { $text.len() + 1 } else { 0 })*
        }
    };
}

templates! {
    LineEnd = "\r\n",
    Counts = "%\r\n%\r\n%\r\n",
    Cell = "% % ",
    NoWall = "none",
    Ok = "# ok ",
    Version = concat!("# castle ", env!("CARGO_PKG_VERSION"), " "),
    Limit = " %x%",
    Error = "error: ",
    BytesLost = "bytes lost",
    BadCharacter = "bad character",
    ZeroDimension = "size 0",
    CellTooLarge = "cell (%, %) above 15",
    OpenBorder = "cell (%, %) open border",
    OneSidedWall = "cell (%, %) one-sided wall",
    ExtraNumber = "extra number",
    OutOfRange = "size past %x%",
    Internal = "internal",
    Place = " at line % column %; send !",
}
