public record Round(int opponent, int player) {}

int played;

int beatenBy(int sign) {
    return sign == 0 ? 5 : sign == 2 ? 0 : 2;
}

void main() {
    int sign = Integer.parseInt(IO.readln());
    int rounds = Integer.parseInt(IO.readln());
    List<Integer> signs = Arrays.stream(IO.readln().split(" ")).map(Integer::valueOf).toList();
    for (int player : signs) {
        var round = new Round(sign, player);
        IO.print(sign + " ");
        played++;
        if (round.opponent() != round.player()) {
            IO.println(": " + (sign == beatenBy(player) ? "Won" : "Lost") + " at round " + played);
            return;
        }
        sign = played > 1 && signs.get(played - 2) == player ? beatenBy(player) : player;
    }
    IO.println(": Drew at round " + rounds);
}
