from trustladder.store.sign_outs import end_sign_ins, has_ended


def test_a_sign_out_ends_that_accounts_earlier_sign_ins_and_no_other(store):
    for until in (2**32, 2**32, 50):  # twice at once, and by a server whose clock is behind
        end_sign_ins(store, "lan", until)
    assert [has_ended(store, "lan", began) for began in (100, 2**32, 2**32 + 1)] == [True, True, False]
    assert not has_ended(store, "minh", 100)
