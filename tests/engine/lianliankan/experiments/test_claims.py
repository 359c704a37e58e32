from engine.lianliankan.experiments.claims import CLAIM_COUNT, article_claims
from tests.engine.lianliankan.sampling import allowance


def test_the_articles_claims_are_measured():
    shares = []
    claims = list(article_claims(250, 1, progress=shares.append))
    light, usual, more_kinds, inside, failures, backtracks, few, grown, retried = (
        claim.measured for claim in claims
    )
    assert len(claims) == CLAIM_COUNT
    assert shares == sorted(shares)
    assert light.low > 0.98
    expected = {usual: 0.9527, more_kinds: 0.45, inside: 0.4247, failures: (1 - 0.4247) ** 4}
    for measured, share in expected.items():
        assert abs(measured.value - share) <= allowance(share, 250)
    assert backtracks.low > 3
    assert few.high < 0.5
    assert grown.low > retried.high
