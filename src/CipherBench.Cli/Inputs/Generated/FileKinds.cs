using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>Tells which kind of generated content a user's file can replace, by its extension.</summary>
internal static class FileKinds
{
    public static ContentKind? Of(string path) => Path.GetExtension(path).TrimStart('.').ToLowerInvariant() switch
    {
        "txt" or "md" or "csv" or "tsv" or "log" or "json" or "xml" or "html" or "htm" or "tex" or "rtf" => ContentKind.Text,
        "jpg" or "jpeg" or "png" or "bmp" or "gif" or "tif" or "tiff" or "webp" or "heic" or "avif" => ContentKind.Image,
        "mp3" or "wav" or "flac" or "ogg" or "opus" or "m4a" or "aac" or "wma" => ContentKind.Audio,
        "mp4" or "m4v" or "mkv" or "mov" or "avi" or "webm" or "mpg" or "mpeg" or "wmv" => ContentKind.Video,
        "pdf" => ContentKind.Pdf,
        _ => null,
    };
}
