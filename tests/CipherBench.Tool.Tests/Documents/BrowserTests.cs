using System.Xml.Linq;
using CipherBench.Cli.Commands.Sweep.Reports;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Results;
using CipherBench.Tool.Tests.Results;
using Microsoft.Playwright;

namespace CipherBench.Tool.Tests.Documents;

[Trait("Speed", "Slow")]
public sealed class BrowserTests : IDisposable
{
    private static readonly RunResults Sweep = MadeUp.Sweep(sizes: 3, "dotnet", "tuned");
    private static readonly Document Report = SweepReport.Build([Sweep]);

    private readonly TempFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Fact]
    public Task A_table_sorts_and_its_filter_reads_words_as_the_page_writes_them() => Open(Report, async page =>
    {
        ILocator table = AllCases(page);
        ILocator byTime = table.GetByRole(AriaRole.Button, new() { Name = "Time (95% interval)" });
        ILocator rows = table.Locator("tbody tr:visible");

        await byTime.ClickAsync();
        Assert.Matches("^XOR.*2.1 µs", (await rows.First.InnerTextAsync()).Unwrapped());
        await byTime.ClickAsync();
        Assert.Matches("^RSA-2048 tuned.*948 µs", (await rows.First.InnerTextAsync()).Unwrapped());

        (string Words, int Rows)[] filters =
            [("1 KB", 40), ("decrypt 9KB", 20), ("100 MB", 0), ("decryption", 60), ("AES Blowfish", 36), ("twofish DECRYPT", 6)];
        foreach ((string words, int count) in filters)
        {
            await table.GetByRole(AriaRole.Searchbox).FillAsync(words);
            Assert.Equal((words, count), (words, await rows.CountAsync()));
            Assert.Equal($"{count} of 120 measured cases", await table.Locator("figcaption").InnerTextAsync());
            Assert.Equal(count == 0, await table.GetByText("No row matches").IsVisibleAsync());
        }

        await page.GotoAsync("about:blank");
        await page.GoBackAsync();
        Assert.Equal(
            ("twofish DECRYPT", 6), (await table.GetByRole(AriaRole.Searchbox).InputValueAsync(), await rows.CountAsync()));
    });

    [Fact]
    public Task The_controls_narrow_every_chart_and_table_and_stay_in_the_address_and_in_print() => Open(Report, async page =>
    {
        await Choose(page, "Mode", "CBC");
        await Choose(page, "Library", "tuned");
        await Choose(page, "Size", "9 KB");
        await Choose(page, "Direction", "decrypt");
        await Choose(page, "Cipher", "Twofish-256");
        await page.ReloadAsync();

        Assert.EndsWith("?mode=CBC&library=tuned&size=9+KB&direction=decrypt&cipher=Twofish-256", page.Url);
        Assert.Equal(1, await AllCases(page).Locator("tbody tr:visible").CountAsync());
        string[] points = await page.Locator(".point:visible").EvaluateAllAsync<string[]>("all => all.map(one => one.ariaLabel)");
        Assert.NotEmpty(points);
        Assert.All(points, point => Assert.StartsWith("Twofish-256", point));
        Assert.DoesNotContain(points, point => point.Contains("dotnet") || point.Contains(", 1 KB"));
        Assert.Equal(0, await page.Locator("[data-file*=encryption]:visible, th[data-size='1 KB']:visible").CountAsync());

        Assert.InRange((await page.Locator("[data-file*=ranking] > svg:visible").BoundingBoxAsync())!.Height, 60, 130);

        await page.EmulateMediaAsync(new() { Media = Media.Print });
        Assert.StartsWith("Charts and tables show only cipher Twofish-256;", await page.Locator(".controls").InnerTextAsync());
        await page.EmulateMediaAsync(new() { Media = Media.Screen });
        await page.GoBackAsync();
        await Assertions.Expect(AllCases(page).Locator("tbody tr:visible")).ToHaveCountAsync(4);
        await page.GetByText("Show all").ClickAsync();
        Assert.Equal(120, await AllCases(page).Locator("tbody tr:visible").CountAsync());
    });

    [Fact]
    public Task What_is_saved_is_what_is_shown_and_stands_alone() => Open(Report, async page =>
    {
        await Choose(page, "Cipher", "Twofish-256");
        await Choose(page, "Size", "4 KB");

        string svg = XElement.Parse(await Save(page, "time-encryption", "SVG")).Value;
        Assert.All(["Twofish-256 (tuned)", "are in CBC", "io file"], words => Assert.Contains(words, svg));
        Assert.DoesNotContain("Blowfish-128 (tuned)", svg);
        Assert.Matches(
            "^[^\n]*\n.Twofish-256 .dotnet..,4096,28214.4,[^\n]*CBC.\r\n[^\n]*tuned[^\n]*\n$",
            await Save(page, "time-encryption", "CSV"));
        Assert.Matches(
            "^.Cipher.,.4 KB.,.4 KB, exact.\r\n.Twofish-256 .dotnet..,.28.2 µs ±\\d%.,28214.4\r\n[^\n]*\n$",
            await Save(page, "encryption-time", "CSV"));
        string latex = await Save(page, "encryption-time", "LaTeX");
        Assert.Matches(@"\{l r\}\n\\toprule\nCipher & 4 KB \\\\\n\\midrule\n(Twofish[^&\n]*&[^&\n]*\n){2}\\bottomrule", latex);
    });

    [Fact]
    public Task A_phone_keeps_the_first_column_in_view_and_explains_points() => Open(Report, async page =>
    {
        await page.SetViewportSizeAsync(390, 700);
        ILocator scroller = AllCases(page).Locator(".scroll");
        await scroller.EvaluateAsync("box => box.scrollLeft = 300");
        Assert.Equal((await scroller.BoundingBoxAsync())!.X, (await scroller.Locator("td").First.BoundingBoxAsync())!.X, 1f);

        ILocator tip = page.GetByRole(AriaRole.Tooltip);
        ILocator points = page.Locator("[data-file=ranking-largest-input-9-kb] .point");
        await points.Nth(1).TapAsync();
        Assert.Matches(@"^AES-GCM-256 \(dotnet\): 7.69 µs \(95% interval", await tip.InnerTextAsync());
        await points.First.FocusAsync();
        Assert.StartsWith("XOR (dotnet)", await tip.InnerTextAsync());
        await page.Keyboard.PressAsync("ArrowDown");
        Assert.Equal(await points.Nth(1).GetAttributeAsync("aria-label"), await tip.InnerTextAsync());
        await points.Last.HoverAsync();
        Assert.StartsWith("RSA-2048 (tuned)", await tip.InnerTextAsync());

        await page.Locator(".legend button").First.ClickAsync();
        Assert.NotEqual(0, await page.Locator(".faded").CountAsync());
        await page.GetByText("Cipher", new() { Exact = true }).First.ClickAsync();
        Assert.Equal(390, await page.EvaluateAsync<int>("document.documentElement.scrollWidth"));
    });

    [Fact]
    public Task Markup_in_users_text_is_shown_and_not_run() => Open(SampleDocument.With(SampleDocument.Hostile), async page =>
    {
        Assert.Equal(1, await page.Locator("script").CountAsync());
        string[] places = ["h1", "h2", ".callout", "li", "code", "dd", "th", "td small", "svg >> text=script", ".legend button"];
        foreach (string place in places)
        {
            Assert.Contains("<script>", await page.Locator(place).First.TextContentAsync());
        }
    });

    private static ILocator AllCases(IPage page) => page.Locator("[data-file=all-cases]");

    private static async Task Choose(IPage page, string control, string value)
    {
        await page.Locator(".controls summary", new() { HasText = control }).ClickAsync();
        await page.GetByRole(AriaRole.Checkbox, new() { Name = value, Exact = true }).CheckAsync();
        await page.Locator("h1").DispatchEventAsync("pointerdown");
    }

    private static async Task<string> Save(IPage page, string file, string format)
    {
        IDownload download = await page.RunAndWaitForDownloadAsync(
            () => page.Locator($"[data-file={file}] .save button", new() { HasText = format }).ClickAsync());
        return await File.ReadAllTextAsync(await download.PathAsync());
    }

    /// <summary>Runs some checks on the page, and then checks that it logged nothing and fetched nothing but itself.</summary>
    private async Task Open(Document document, Func<IPage, Task> check)
    {
        string chromium = Prerequisites.Program("chromium", "chromium-browser", "google-chrome", "chrome");
        ReportWriter.Write(document, _folder.Root);
        using IPlaywright playwright = await Playwright.CreateAsync();
        await using IBrowser browser = await playwright.Chromium.LaunchAsync(new() { ExecutablePath = chromium });
        IPage page = await browser.NewPageAsync(new() { HasTouch = true });
        List<string> events = [];
        page.Console += (_, message) => events.Add(message.Text);
        page.PageError += (_, error) => events.Add(error);
        page.Request += (_, request) => events.Add(request.Url.Split('?')[0]);

        await page.GotoAsync(new Uri(_folder.PathOf(ReportWriter.HtmlName)).AbsoluteUri);
        string address = page.Url;
        await check(page);

        Assert.Equal([address], events.Distinct());
    }
}
