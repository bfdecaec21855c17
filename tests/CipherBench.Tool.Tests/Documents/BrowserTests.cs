using System.Globalization;
using System.Text.Json.Nodes;
using System.Xml.Linq;
using CipherBench.Cli.Commands.Sweep.Reports;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Values;
using CsvHelper;
using Microsoft.Playwright;

namespace CipherBench.Tool.Tests.Documents;

[Trait("Speed", "Slow")]
public sealed class BrowserTests : IDisposable
{
    private static readonly Document Report = SweepReport.Build([DefaultSweep.Results]);

    private readonly TempFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Fact]
    public Task Every_shown_and_saved_figure_of_a_selection_is_that_of_the_results_file() => Open(Report, async page =>
    {
        (string Control, string Value)[][] selections =
        [
            [("Cipher", "AES-256"), ("Cipher", "Blowfish-448"), ("Cipher", "Twofish-256"), ("Size", "1 MB")],
            [("Size", "100 MB"), ("Direction", "decrypt")],
            [("Cipher", "RSA-2048"), ("Provider", "bouncycastle"), ("Direction", "decrypt")],
            [("Provider", "tuned"), ("Size", "200 B"), ("Direction", "encrypt")],
        ];
        HashSet<string> names = [];
        foreach ((string Control, string Value)[] selection in selections)
        {
            foreach ((string control, string value) in selection)
            {
                await Choose(page, control, value);
            }

            JsonNode[] cases = CasesIn(selection.ToLookup(tick => tick.Control, tick => tick.Value));
            (string name, string csv) = await Save(page, ".narrowable", "CSV");
            Dictionary<string, string>[] rows = Parse(csv);
            Assert.True(names.Add(name));
            AssertTrueTo(cases, rows);
            await AssertShown(page, rows, selection.Select(tick => tick.Value));
            await AssertCharted(page, cases);
            await page.GetByText("Show all").ClickAsync();
        }
    });

    [Fact]
    public Task A_selection_stays_in_the_address_and_works_from_the_keyboard() => Open(Report, async page =>
    {
        await page.Locator("nav a").Last.FocusAsync();
        foreach (string key in new[] { "Tab", "Enter", "Tab", "Space", "Escape" })
        {
            await page.Keyboard.PressAsync(key);
        }

        Assert.Equal(0, await page.Locator("details[open]").CountAsync());
        await Choose(page, "Provider", "builtin");
        await page.ReloadAsync();
        Assert.EndsWith("?cipher=AES-GCM-256&provider=builtin", page.Url);
        Assert.Equal(0, await page.Locator(".explorer :is(table, svg):visible").CountAsync());
        await page.GoBackAsync();
        await Assertions.Expect(page.Locator(".narrowable tbody tr:visible")).ToHaveCountAsync(24);
    });

    [Fact]
    public Task A_table_sorts_and_a_chart_explains_its_points_and_is_saved_with_its_conditions() => Open(Report, async page =>
    {
        ILocator table = page.Locator("[data-file=all-cases]");
        ILocator byTime = table.GetByRole(AriaRole.Button, new() { NameRegex = new("^Time") });
        await byTime.ClickAsync();
        await byTime.ClickAsync();
        Assert.Matches("^3DES-168.*3.34 s", (await table.Locator("tbody tr").First.InnerTextAsync()).Unwrapped());

        await page.Locator("[data-file=throughput-encryption] .point").First.FocusAsync();
        await page.Keyboard.PressAsync("ArrowRight");
        Assert.StartsWith("AES-GCM-256 (dotnet), 100 KB", await page.GetByRole(AriaRole.Tooltip).InnerTextAsync());
        string svg = XElement.Parse((await Save(page, "[data-file=throughput-encryption]", "SVG")).Text).Value;
        Assert.All(["Twofish-256 (bouncycastle)", "CBC", "warm"], words => Assert.Contains(words, svg));
    });

    [Fact]
    public Task No_column_is_off_a_phones_screen() => Open(Report, async page =>
    {
        await page.SetViewportSizeAsync(390, 700);

        Assert.Equal(390, await page.EvaluateAsync<int>("document.documentElement.scrollWidth"));
        const string CountOffScreen = "cells => cells.filter(cell => cell.getBoundingClientRect().right > 390).length";
        Assert.Equal(0, await page.Locator("td").EvaluateAllAsync<int>(CountOffScreen));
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

    private static JsonNode[] CasesIn(ILookup<string, string> ticks)
    {
        bool Allows(string control, string value) => !ticks.Contains(control) || ticks[control].Contains(value);
        return
        [
            .. from result in JsonNode.Parse(File.ReadAllText(DefaultSweep.Path))!["cases"]!.AsArray()
               where $"{result["status"]}" == "ok"
               where Allows("Cipher", $"{result["title"]}") && Allows("Provider", $"{result["provider"]}")
               where Allows("Size", ByteSize.Format((long)result["plaintextBytes"]!))
               where Allows("Direction", $"{result["direction"]}")
               select result,
        ];
    }

    private static Dictionary<string, string>[] Parse(string csv)
    {
        using var reader = new CsvReader(new StringReader(csv), CultureInfo.InvariantCulture);
        return
        [
            .. reader.GetRecords<object>().Cast<IDictionary<string, object>>()
                .Select(row => row.ToDictionary(field => field.Key, field => (string)field.Value)),
        ];
    }

    private static void AssertTrueTo(JsonNode[] cases, Dictionary<string, string>[] rows)
    {
        Assert.NotEmpty(cases);
        Assert.Equal(cases.Length, rows.Sum(row => row.Count(field => field.Key.EndsWith("(ns)", StringComparison.Ordinal))));
        foreach (JsonNode result in cases)
        {
            Dictionary<string, string> row = Assert.Single(rows, row =>
                row["Cipher"].Split(' ')[0] == $"{result["title"]}"
                && row["Provider"].Split(' ')[0] == $"{result["provider"]}"
                && row["Size (bytes)"] == $"{result["plaintextBytes"]}");
            string direction = $"{result["direction"]}";
            double time = (double)result["medianNs"]!;
            long allocated = (long)result["allocatedBytes"]!;
            long added = (long)result["ciphertextBytes"]! - (long)result["plaintextBytes"]!;

            Assert.Equal(time, double.Parse(row[$"{Words.Capital(direction)} (ns)"], CultureInfo.InvariantCulture));
            Assert.StartsWith($"~{Numbers.Duration(time)} ", row[Words.Capital(direction)]);
            Assert.Equal($"{allocated}", row[$"Allocated to {direction} (bytes)"]);
            Assert.Equal(ByteSize.Format(allocated), row[$"Allocated to {direction}"]);
            Assert.Equal($"{added}", row["Expansion (bytes)"]);
            Assert.StartsWith($"'+{ByteSize.Format(added)} ", row["Expansion"]);
        }
    }

    /// <summary>Checks that the page and the copied Markdown have the very text of the saved rows.</summary>
    private static async Task AssertShown(IPage page, Dictionary<string, string>[] rows, IEnumerable<string> ticks)
    {
        string[] saved =
            [.. from row in rows from field in row where !field.Key.EndsWith(')') select field.Value.TrimStart('\'')];
        Assert.Equal(saved, (await page.Locator(".narrowable td:visible").AllTextContentsAsync()).Select(text => text.Trim()));

        await page.EvaluateAsync("() => { navigator.clipboard.writeText = text => window.copied = text; }");
        await page.Locator(".narrowable").GetByText("Copy as Markdown").ClickAsync();
        string[] lines = (await page.EvaluateAsync<string>("window.copied")).Replace("\\", "").Split('\n');
        Assert.Equal(saved, lines.Where(line => line.StartsWith('|')).Skip(2).SelectMany(line => line[2..^2].Split(" | ")));
        Assert.All(ticks, value => Assert.Contains(value, lines[0]));
    }

    private static async Task AssertCharted(IPage page, JsonNode[] cases)
    {
        JsonNode[] largest = [.. cases.GroupBy(result => (long)result["plaintextBytes"]!).MaxBy(size => size.Key)!];
        double least = largest.Min(result => (double)result["medianNs"]!);
        var svg = XElement.Parse((await Save(page, ".bars", "SVG")).Text);
        XElement[] bars = [.. svg.Elements().Where(mark => mark.Name.LocalName == "rect")];
        double longest = bars.Max(bar => (double)bar.Attribute("width")!);

        Assert.Equal(await page.Locator(".bars svg").TextContentAsync(), svg.Value);
        Assert.Equal(largest.Length, bars.Length);
        foreach (JsonNode result in largest)
        {
            double time = (double)result["medianNs"]!;
            Assert.Contains(bars, bar =>
                bar.ElementsAfterSelf().First().Value == $"~{Numbers.Duration(time)} to {result["direction"]}"
                && bar.ElementsBeforeSelf().Any(label => label.Value.Contains($"{result["title"]}"))
                && Math.Abs((double)bar.Attribute("width")! - Math.Max(1, longest * least / time)) < 0.01);
        }
    }

    private static async Task Choose(IPage page, string control, string value)
    {
        await page.Locator(".controls summary", new() { HasText = control }).ClickAsync();
        await page.GetByRole(AriaRole.Checkbox, new() { Name = value, Exact = true }).CheckAsync();
        await page.Locator("h1").DispatchEventAsync("pointerdown");
    }

    private static async Task<(string Name, string Text)> Save(IPage page, string part, string format)
    {
        IDownload download = await page.RunAndWaitForDownloadAsync(
            () => page.Locator($"{part} .save button", new() { HasText = format }).ClickAsync());
        return (download.SuggestedFilename, await File.ReadAllTextAsync(await download.PathAsync()));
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
