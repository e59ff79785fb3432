// The callbacks that a program has put off. Timers keep their order, but take no time.

export type Task = () => void;
export type Callback = (...values: unknown[]) => void;

export class Tasks {
  readonly ticks: Task[] = [];
  readonly immediates: Task[] = [];
  private timers: { due: number; task: Task }[] = [];
  private now = 0;

  /** In milliseconds from the start of the run, or nothing if there is no timer. */
  get nextDue(): number | undefined {
    return this.timers[0]?.due;
  }

  setTimeout(callback: Callback, delay: unknown, values: unknown[]): object {
    const timer = {
      due: this.now + Math.max(Number(delay) || 1, 1),
      task: () => callback(...values),
    };
    this.timers = [...this.timers, timer].sort((one, other) => one.due - other.due);
    return timer;
  }

  clearTimeout(timer: unknown): void {
    this.timers = this.timers.filter((other) => other !== timer);
  }

  nextTimer(): Task | undefined {
    const timer = this.timers.shift();
    this.now = timer?.due ?? this.now;
    return timer?.task;
  }
}
