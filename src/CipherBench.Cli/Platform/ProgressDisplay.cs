using System.Diagnostics;
using Spectre.Console;

namespace CipherBench.Cli.Platform;

/// <summary>A progress bar with the time left, or an occasional plain line where there is no terminal.</summary>
internal static class ProgressDisplay
{
    private const int ActivityWidth = 44;
    private static readonly TimeSpan BetweenPlainLines = TimeSpan.FromSeconds(5);

    public static T Show<T>(Func<ReportProgress, T> work) =>
        Terminal.Status.Profile.Capabilities.Interactive ? ShowBar(work) : ShowLines(work);

    private static T ShowBar<T>(Func<ReportProgress, T> work)
    {
        var clock = Stopwatch.StartNew();
        Progress progress = Terminal.Status.Progress()
            .AutoClear(true)
            .Columns(new ProgressBarColumn { Width = 14 }, new TaskDescriptionColumn { Alignment = Justify.Left });

        // Drawing takes processor time from what is being measured.
        progress.RefreshRate = TimeSpan.FromMilliseconds(500);
        return progress.Start(context =>
        {
            ProgressTask task = context.AddTask("Starting", maxValue: 1);
            return work((activity, fraction) =>
            {
                string shown = activity.Length > ActivityWidth ? activity[..(ActivityWidth - 1)] + "…" : activity;
                task.Description = Markup.Escape(Describe(shown, fraction, clock.Elapsed));
                task.Value = fraction;
            });
        });
    }

    private static T ShowLines<T>(Func<ReportProgress, T> work)
    {
        var clock = Stopwatch.StartNew();
        TimeSpan due = BetweenPlainLines;
        return work((activity, fraction) =>
        {
            lock (clock)
            {
                if (clock.Elapsed >= due)
                {
                    due = clock.Elapsed + BetweenPlainLines;
                    Terminal.Notice(Describe(activity, fraction, clock.Elapsed));
                }
            }
        });
    }

    private static string Describe(string activity, double fraction, TimeSpan elapsed)
    {
        string text = Terminal.Printable(activity).Replace('\n', ' ');
        if (fraction < 0.005)
        {
            return text;
        }

        long left = (long)(elapsed.TotalSeconds * Math.Max(0, 1 - fraction) / fraction);
        return $"{fraction * 100,3:0}%  {left / 60}:{left % 60:00} left  {text}";
    }
}
