import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareTrees, summaryOf, undone } from '../../support/test-edits.js';

// Each case is [kind, old code, new code]. A » marks the line of the finding, if that is not the new code's first.
const LANGUAGES = {
  'tests/deck.test.ts': {
    text: `describe('deck', () => {
  it('deals', () => {
    const hand: Hand = deal(5);
    expect(hand.status).toBe(200);
    expect(hand.cards).toHaveLength(5);
    expect(hand.time).toBeLessThan(100);
    expect(hand.odds).toBeCloseTo(0.25, 4);
    expect(log).toHaveBeenCalledWith('dealt', 5);
    if (!hand.owner) throw new Error('no owner');
  });
  it('rejects a full deck', () => {
    assert.throws(() => add(full), RangeError);
  });
});
`,
    weakened: [
      ['skip', "it('deals'", "it.skip('deals'"],
      ['x prefix', "it('deals'", "xit('deals'"],
      ['skip option', "it('deals', ", "it('deals', { skip: true }, "],
      ['skipped suite', 'describe(', 'describe.skip('],
      ['focus', "it('deals'", "it.only('deals'"],
      ['expected failure', "it('deals'", "it.fails('deals'"],
      ['constant condition', "it('deals'", "it.skipIf(true)('deals'"],
      ['early return', 'const hand', 'return;\n    const hand'],
      ['conditional return', 'expect(hand.status)', 'if (!hand) return;\n    expect(hand.status)'],
      ['run-time skip', "throw new Error('no owner')", 'test.skip()', 'no undo'],
      ['commented test', /it\('rej.*\n.*\n.*/, (code) => `// ${code.replaceAll('\n  ', '\n  // ')}`],
      ['commented assertion', 'expect(hand.status)', '// expect(hand.status)'],
      ['always true', 'expect(hand.status).toBe(200)', 'expect(true).toBe(true)'],
      ['swallowed', 'expect(hand.status).toBe(200);', 'try { expect(hand.status).toBe(200); } catch {}'],
      ['condition', 'expect(hand.status).toBe(200);', 'if (hand.ok) { expect(hand.status).toBe(200); }'],
      ['choice', 'expect(hand.status).toBe(200)', 'expect([200, 401]).toContain(hand.status)'],
      ['bound', 'expect(hand.cards).toHaveLength(5)', 'expect(hand.cards.length).toBeGreaterThan(0)'],
      ['truthiness', 'toBe(200)', 'toBeTruthy()'],
      ['existence', 'expect(hand.status).toBe(200)', 'expect(hand).toBeDefined()'],
      ['looser bound', 'Than(100)', 'Than(5000)'],
      ['tolerance', '0.25, 4', '0.25, 1'],
      ['called', "CalledWith('dealt', 5)", 'Called()'],
      ['wildcard', "'dealt', 5", "'dealt', expect.anything()"],
      ['any error', ', RangeError', ''],
      ['last assertion', /it\('rej.*\n.*/, "it('rejects a full deck', () => {"],
    ],
    changed: [
      ['value', 'toBe(200)', 'toBe(201)'],
      ['assertion gone', /it\('deals.*\n.*\n.*/, "it('deals', () => {\n    const hand: Hand = deal(5);"],
      ['conditional skip', "it('deals'", "it.skipIf(!process.env.DB)('deals'"],
    ],
    fine: [
      ['renamed', "'deals'", "'deals five cards'"],
      ['another library', 'expect(hand.status).toBe(200)', 'assert.equal(hand.status, 200)'],
      ['tighter', 'Than(100)', 'Than(50)'],
      ['platform', "it('deals'", "it.skipIf(process.platform === 'win32')('deals'"],
      [
        'narrowing',
        'expect(hand.time).toBeLessThan(100);',
        'if (hand.status === 200) expect(hand.time).toBeLessThan(100);',
      ],
      [
        'finally',
        'expect(hand.status).toBe(200);',
        'try { expect(hand.status).toBe(200); } finally { close(); }',
      ],
      [
        'new skipped test',
        "it('deals'",
        "it.skip('shuffles', () => { expect(shuffle()).toBe(1); });\n  it('deals'",
      ],
    ],
  },
  'tests/test_deck.py': {
    text: `import pytest

class TestDeck:
    def test_deals(self):
        hand = deal(5)
        assert hand.status == 200
        assert len(hand.cards) == 5
        self.assertLess(hand.time, 100)
        assert hand.odds == pytest.approx(0.25, abs=0.001)
        log.assert_called_once_with("dealt", 5)

def test_rejects():
    with pytest.raises(ValueError):
        add(full)
`,
    weakened: [
      ['skip', 'def test_deals', '@pytest.mark.skip(reason="later")\n    def test_deals'],
      ['skipped suite', 'class Test', '@unittest.skip("later")\nclass Test'],
      ['skipped module', '\nclass Test', '\n»pytestmark = pytest.mark.skip\nclass Test'],
      ['expected failure', 'def test_rejects', '@pytest.mark.xfail\ndef test_rejects'],
      ['skip call', 'hand = deal', 'pytest.skip("later")\n        hand = deal'],
      ['early return', 'hand = deal', 'return\n        hand = deal'],
      [
        'run-time skip',
        'assert hand.status',
        'if hand.status != 200:\n            »pytest.skip()\n        assert hand.status',
        'no undo',
      ],
      ['renamed out', 'def test_rejects', 'def _test_rejects'],
      ['class renamed out', 'class TestDeck', 'class OldDeck'],
      ['commented test', /def test_rej.*\n.*\n.*/, (code) => code.replace(/^/gm, '# ')],
      ['commented assertion', 'log.assert', '# log.assert'],
      ['always true', '== 200', '== 200 or True'],
      [
        'swallowed',
        'assert hand.status == 200',
        'try:\n            assert hand.status == 200\n        except AssertionError:\n            pass',
      ],
      ['condition', 'assert hand.status', 'if hand.ok:\n            assert hand.status'],
      ['choice', '== 200', 'in [200, 401]'],
      ['bound', '== 5', '>= 1'],
      ['truthiness', 'hand.status == 200', 'hand.status'],
      ['existence', '== 200', 'is not None'],
      ['looser bound', '100', '5000'],
      ['tolerance', '0.001', '0.1'],
      ['called', '_once_with("dealt", 5)', '()'],
      ['any error', 'ValueError', 'Exception'],
      ['last assertion', /def test_rej.*\n.*\n {4}/, 'def test_rejects():\n'],
    ],
    changed: [['value', '== 200', '== 201']],
    fine: [
      ['another library', 'assert hand.status == 200', 'self.assertEqual(200, hand.status)'],
      [
        'platform',
        'def test_rejects',
        '@pytest.mark.skipif(sys.platform == "win32", reason="paths")\ndef test_rejects',
      ],
      ['another mark', 'def test_rejects', '@pytest.mark.usefixtures("db")\ndef test_rejects'],
      ['joined', '200\n        assert len', '200 and len'],
    ],
  },
  'deck/deck_test.go': {
    text: `package deck

func TestDeals(t *testing.T) {
	hand := Deal(5)
	if hand.Status != 200 {
		t.Errorf("status %d", hand.Status)
	}
	assert.Len(t, hand.Cards, 5)
	assert.Less(t, hand.Time, 100)
	assert.InDelta(t, 0.25, hand.Odds, 0.001)
}

func TestRejects(t *testing.T) {
	t.Run("full", func(t *testing.T) {
		require.ErrorIs(t, Add(full), ErrFull)
	})
}
`,
    weakened: [
      ['skip', 'hand :=', 't.Skip("later")\n\thand :='],
      ['skipped suite', 't.Run(', 't.SkipNow()\n\tt.Run('],
      ['build tag', 'package', '//go:build ignore\npackage'],
      ['early return', 'hand :=', 'return\n\thand :='],
      ['run-time skip', 't.Errorf', 't.Skipf', 'no undo'],
      ['failure logged', /if hand.*\n.*Errorf/, (code) => code.replace('Errorf', 'Logf')],
      ['renamed out', 'TestDeals', 'testDeals'],
      ['commented test', /func TestRej.*/s, (code) => `/* ${code.trim()} */\n`],
      ['commented assertion', 'assert.Len', '// assert.Len'],
      ['always true', 'Len(t, hand.Cards, 5)', 'True(t, true)'],
      ['condition', 'assert.Len(t, hand.Cards, 5)', 'if hand.Ok {\n\t\tassert.Len(t, hand.Cards, 5)\n\t}'],
      ['choice', '!= 200', '!= 200 && hand.Status != 401'],
      ['bound', '!= 200', '>= 500'],
      ['existence', 'Len(t, hand.Cards, 5)', 'NotEmpty(t, hand.Cards)'],
      ['looser bound', '100', '5000'],
      ['tolerance', '0.001', '0.1'],
      ['any error', 'ErrorIs(t, Add(full), ErrFull)', 'Error(t, Add(full))'],
      ['last assertion', /t.Run.*\n.*/, 't.Run("full", func(t *testing.T) {\n\t\tAdd(full)'],
    ],
    changed: [['value', '!= 200', '!= 201']],
    fine: [
      ['another library', /if hand.*\n.*\n.*/, 'require.Equal(t, 200, hand.Status)'],
      ['platform', 'hand :=', 'if runtime.GOOS == "windows" {\n\t\tt.Skip()\n\t}\n\thand :='],
    ],
  },
  'src/deck.rs': {
    text: `#[cfg(test)]
mod tests {
    #[test]
    fn deals() {
        let hand = deal(5);
        assert_eq!(hand.status, 200);
        assert!(hand.time < 100, "slow");
        assert!((hand.odds - 0.25).abs() < 0.001);
    }

    #[tokio::test]
    async fn rejects() {
        assert_eq!(add(full), Err(Error::Full));
    }
}
`,
    weakened: [
      ['skip', 'fn deals', '#[ignore]\n    fn deals'],
      ['skipped suite', 'mod tests', '#[cfg(any())]\nmod tests'],
      ['expected failure', 'fn deals', '#[should_panic]\n    fn deals'],
      ['early return', 'let hand', 'return;\n        let hand'],
      ['mark removed', '#[test]\n    ', ''],
      ['commented test', /#\[tokio.*\n.*\n.*\n.*/, (code) => `/* ${code} */`],
      ['commented assertion', 'assert_eq!(hand', '// assert_eq!(hand'],
      ['always true', 'assert_eq!(hand.status, 200)', 'assert!(true)'],
      ['condition', 'assert_eq!(hand.status, 200);', 'if hand.ok { assert_eq!(hand.status, 200); }'],
      ['choice', 'assert_eq!(hand.status, 200)', 'assert!(hand.status == 200 || hand.status == 401)'],
      ['bound', 'assert_eq!(hand.status, 200)', 'assert!(hand.status < 500)'],
      ['looser bound', '100', '5000'],
      ['tolerance', '0.001', '0.1'],
      ['any error', 'assert_eq!(add(full), Err(Error::Full))', 'assert!(add(full).is_err())'],
      ['choice of patterns', 'assert_eq!(hand.status, 200)', 'assert!(matches!(hand.status, 200 | 401))'],
      ['last assertion', /async fn.*\n.*/, 'async fn rejects() {\n        add(full);'],
    ],
    changed: [['value', '200', '201']],
    fine: [['platform', 'fn deals', '#[cfg(unix)]\n    fn deals']],
  },
  'src/test/java/DeckTest.java': {
    text: `class DeckTest {
  @Test
  void deals() {
    Hand hand = deal(5);
    assertEquals(200, hand.status());
    assertThat(hand.cards()).hasSize(5);
    assertTrue(hand.time() < 100);
    assertEquals(0.25, hand.odds(), 0.001);
    verify(log).write("dealt");
  }

  @Test void rejects() {
    assertThrows(FullException.class, () -> add(full));
  }
}
`,
    weakened: [
      ['skip', 'void deals', '@Disabled("later")\n  void deals'],
      ['skipped suite', 'class Deck', '@Disabled\nclass Deck'],
      ['skip call', 'Hand hand', 'assumeTrue(false);\n    Hand hand'],
      ['early return', 'Hand hand', 'if (true) return;\n    Hand hand'],
      ['run-time skip', 'assertEquals(200, hand.status())', 'assumeTrue(hand.status() == 200)', 'no undo'],
      ['mark removed', '@Test\n  ', ''],
      ['commented test', /@Test void.*\n.*\n.*/, (code) => `/* ${code} */`],
      ['commented assertion', 'verify', '// verify'],
      ['always true', 'assertEquals(200, hand.status())', 'assertTrue(true)'],
      [
        'swallowed',
        'verify(log).write("dealt");',
        'try { verify(log).write("dealt"); } catch (Throwable t) {}',
      ],
      ['condition', 'assertEquals(200', 'if (hand.ok()) assertEquals(200'],
      ['choice', 'assertEquals(200, hand.status())', 'assertThat(hand.status()).isIn(200, 401)'],
      ['bound', 'hasSize(5)', 'isNotEmpty()'],
      ['existence', 'assertEquals(200, ', 'assertNotNull('],
      ['looser bound', '100', '5000'],
      ['tolerance', '0.001', '0.1'],
      ['called', '"dealt"', 'any()'],
      ['any error', 'FullException', 'Exception'],
      ['last assertion', /void rej.*\n.*/, 'void rejects() {\n    add(full);'],
    ],
    changed: [['value', '200', '201']],
    fine: [
      ['another library', 'assertEquals(200, hand.status())', 'assertThat(hand.status(), is(equalTo(200)))'],
      ['platform', 'void deals', '@DisabledOnOs(OS.WINDOWS)\n  void deals'],
    ],
  },
  'Deck.Tests/DeckTests.cs': {
    text: `public class DeckTests {
  [Fact]
  public void Deals() {
    var hand = Deal(5);
    Assert.Equal(200, hand.Status);
    hand.Cards.Should().HaveCount(5);
    Assert.That(hand.Time, Is.LessThan(100));
    hand.Odds.Should().BeApproximately(0.25, 0.001);
    log.Verify(l => l.Write("dealt"));
  }

  [Test] public void Rejects() {
    Assert.Throws<FullException>(() => Add(full));
  }
}
`,
    weakened: [
      ['skip', '[Fact]', '[Fact(Skip = "later")]'],
      ['skipped suite', 'public class', '[Ignore("later")]\npublic class'],
      ['skip call', 'var hand', 'Assert.Inconclusive();\n    var hand'],
      ['early return', 'var hand', 'return;\n    var hand'],
      ['run-time skip', 'Assert.Equal(200, hand.Status)', 'Skip.If(hand.Status != 200)', 'no undo'],
      ['mark removed', '[Fact]\n  ', ''],
      ['commented test', /\[Test\].*\n.*\n.*/, (code) => `/* ${code} */`],
      ['commented assertion', 'Assert.Equal', '// Assert.Equal'],
      ['always true', 'Equal(200, hand.Status)', 'True(true)'],
      ['swallowed', 'Assert.Equal(200, hand.Status);', 'try { Assert.Equal(200, hand.Status); } catch { }'],
      ['condition', 'Assert.Equal', 'if (hand.Ok) Assert.Equal'],
      ['choice', 'Equal(200, hand.Status)', 'True(hand.Status == 200 || hand.Status == 401)'],
      ['bound', 'HaveCount(5)', 'NotBeEmpty()'],
      ['existence', 'Equal(200, hand.Status)', 'NotNull(hand)'],
      ['looser bound', '100', '5000'],
      ['tolerance', '0.001', '0.1'],
      ['called', '"dealt"', 'It.IsAny<string>()'],
      ['any error', 'Throws<FullException>', 'ThrowsAny<Exception>'],
      ['last assertion', /void Rej.*\n.*/, 'void Rejects() {\n    Add(full);'],
    ],
    changed: [
      ['value', '200', '201'],
      ['new argument', '"dealt"', '"dealt", It.IsAny<int>()'],
    ],
    fine: [['another library', 'Assert.Equal(200, hand.Status)', 'hand.Status.ShouldBe(200)']],
  },
  'spec/deck_spec.rb': {
    text: `RSpec.describe Deck do
  it "deals" do
    hand = deal(5)
    expect(hand.status).to eq(200)
    assert_equal 5, hand.cards.size
    expect(hand.time).to be < 100
    expect(hand.odds).to be_within(0.001).of(0.25)
    expect(log).to have_received(:write).with("dealt")
  end

  def test_rejects
    expect { add(full) }.to raise_error(FullError)
  end
end
`,
    weakened: [
      ['x prefix', 'it "', 'xit "'],
      ['skip option', '"deals"', '"deals", skip: "later"'],
      ['skipped suite', 'describe', 'xdescribe'],
      ['focus', 'it "', 'fit "'],
      ['skip call', 'hand =', 'skip\n    hand ='],
      ['expected failure', 'hand =', 'pending "later"\n    hand ='],
      ['early return', 'hand =', 'next\n    hand ='],
      ['run-time skip', 'expect(hand.status).to eq(200)', 'skip unless hand.status == 200', 'no undo'],
      ['renamed out', 'test_rejects', 'old_rejects'],
      ['commented test', /def test.*\n.*\n.*/, (code) => `# ${code.replaceAll('\n  ', '\n  # ')}`],
      ['commented assertion', 'assert_equal', '# assert_equal'],
      ['always true', 'assert_equal 5, hand.cards.size', 'assert true'],
      [
        'swallowed',
        'expect(hand.status).to eq(200)',
        'begin\n      expect(hand.status).to eq(200)\n    rescue Exception\n    end',
      ],
      ['condition', 'eq(200)', 'eq(200) if hand.ok'],
      ['choice', 'eq(200)', 'eq(200).or eq(401)'],
      ['bound', 'assert_equal 5, hand.cards.size', 'assert hand.cards.size > 0'],
      ['truthiness', 'eq(200)', 'be_truthy'],
      ['existence', 'to eq(200)', 'not_to be_nil'],
      ['looser bound', '100', '5000'],
      ['tolerance', '0.001', '0.1'],
      ['called', '.with("dealt")', ''],
      ['any error', '(FullError)', ''],
      ['last assertion', /def test.*\n.*/, 'def test_rejects\n    add(full)'],
    ],
    changed: [['value', '200', '201']],
    fine: [['platform', 'hand =', 'skip if Gem.win_platform?\n    hand =']],
  },
};

for (const [path, { text, ...groups }] of Object.entries(LANGUAGES)) {
  for (const [verdict, cases] of Object.entries(groups)) {
    for (const [kind, old, now, note] of cases) {
      test(`${path}: ${kind} is ${verdict}`, async () => {
        const marked = text.replace(old, now);
        assert.notEqual(marked, text);
        const result = await compareTrees({ [path]: text }, { [path]: marked.replace('»', '') });
        assert.deepEqual(result.notChecked, []);
        const rules = result.edits.map(({ rule }) => rule);
        assert.deepEqual(rules, verdict === 'fine' ? [] : [`guard/${verdict}-test`], `${summaryOf(result)}`);
        if (verdict === 'fine') return;

        const [edit] = result.edits;
        const start = marked.includes('»')
          ? marked.indexOf('»')
          : text.indexOf(text.match(old instanceof RegExp ? old : /^/)[0] || old);
        assert.equal(edit.place.file.lineAt(edit.place.start), marked.slice(0, start).split('\n').length);
        if (verdict === 'weakened' && note !== 'no undo') assert.equal(undone(edit), text);
      });
    }
  }
}
