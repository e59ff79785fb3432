int beaten_by(int sign);
int next_sign(int sign, const int *signs, int i);
