// a negative number gives 0
// How often does your loop run for -120?
int digit_sum(int number) {
    int sum = 0;
    for (; number > 0; number /= 10) sum += number % 10;
    return sum;
}
