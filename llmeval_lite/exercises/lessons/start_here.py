from ..checking import Exercise

EXERCISES = {
    "accuracy": Exercise(
        right=lambda right, total: right / total,
        examples=[{"right": 15, "total": 20}],
        generate=lambda rng: {
            "right": int(rng.integers(1, 50)),
            "total": int(rng.integers(50, 99)),
        },
        mistakes={
            "That is a percentage. Scores here run from 0 to 1.": lambda r, t: 100 * r / t,
            "That is upside down: the total goes underneath.": lambda r, t: t / r,
            "`//` throws the fraction away. Divide with `/`.": lambda r, t: r // t,
        },
        hints=[
            "Accuracy is a share: a part divided by the whole.",
            "Write `return right / total`.",
        ],
    )
}
