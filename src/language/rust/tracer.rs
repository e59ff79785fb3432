/// The tracer, which language/spec/tracing.rs describes.
pub mod tw_tracer {
    use std::fmt::{self, Debug, Write as _};
    use std::io::Write as _;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64};

    static COUNTS: [AtomicU64; 1 << 16] = [const { AtomicU64::new(0) }; 1 << 16];
    static ROOM: AtomicIsize = AtomicIsize::new(300_000);
    static IS_HEARD: AtomicBool = AtomicBool::new(true);

    fn print(record: &str) {
        ROOM.fetch_sub(record.len() as isize + 2, Relaxed);
        print!("\x01{record}\x02");
        let _ = std::io::stdout().flush();
    }

    pub fn mark(hook: usize, mode: u8) -> bool {
        let count = COUNTS[hook].load(Relaxed) + 1;
        COUNTS[hook].store(count, Relaxed);
        if mode == 2 {
            if count.is_power_of_two() {
                print(&hook.to_string());
            }
            return false;
        }
        let is_heard = ROOM.load(Relaxed) > 0 || count <= 20 && mode == 0;
        if is_heard || IS_HEARD.load(Relaxed) {
            IS_HEARD.store(is_heard, Relaxed);
            print(&if is_heard { hook } else { 0 }.to_string());
        }
        if mode == 1 && !is_heard {
            std::process::exit(0);
        }
        is_heard
    }

    /// Ends the formatting of a long value.
    struct Start(String);

    impl fmt::Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let shown = text.chars().map(|it| if it.is_control() { ' ' } else { it });
            self.0.extend(shown.take(110));
            if self.0.chars().count() > 100 { Err(fmt::Error) } else { Ok(()) }
        }
    }

    /// `(&Value(&x)).show(…)` takes [`Readable`] if it can, since that needs no further `&`.
    pub struct Value<'a, T: ?Sized>(pub &'a T);

    pub trait Readable {
        fn show(&self, hook: usize) -> bool;
    }

    impl<T: Debug + ?Sized> Readable for Value<'_, T> {
        fn show(&self, hook: usize) -> bool {
            let name = std::any::type_name::<T>().split('<').next().unwrap_or_default();
            let machinery = ["std::io", "core::iter", "core::str::iter", "Iter"];
            let mut text = Start(String::new());
            let _ = match machinery.iter().any(|part| name.contains(part)) {
                true => write!(text, "..."),
                false => write!(text, "{:?}", self.0),
            };
            print(&format!("{hook} -1 {}", text.0));
            true
        }
    }

    pub trait Unreadable {
        fn show(&self, hook: usize) -> bool {
            print(&format!("{hook} -1 ..."));
            true
        }
    }

    impl<T: ?Sized> Unreadable for &Value<'_, T> {}
}
