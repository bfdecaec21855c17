using System.Security.Cryptography;
using CipherBench.Keys;

namespace CipherBench.Verification;

/// <summary>The known answers in a NIST-style response (.rsp) file, for one algorithm.</summary>
/// <param name="Answers">The cases that the algorithm can run; at least one.</param>
/// <param name="Omissions">A sentence for each kind of case that it can't, with their number.</param>
internal sealed record ResponseFile(IReadOnlyList<KnownAnswer> Answers, IReadOnlyList<string> Omissions)
{
    /// <exception cref="InvalidDataException">The text isn't such a file, or none of its cases fits the algorithm.</exception>
    public static ResponseFile Parse(string name, string text, CipherAlgorithm algorithm)
    {
        List<KnownAnswer> answers = [];
        List<string> misfits = [];
        foreach (ResponseRecord record in ResponseRecord.ReadAll(name, text))
        {
            string source = $"'{name}', line {record.FirstLine}";
            string key = string.Concat(
                record["KEY"], record["KEYS"], record["KEYS"], record["KEYS"], record["KEY1"], record["KEY2"], record["KEY3"]);
            bool isForged = record.Has(ResponseRecord.Fail);
            string? missing = key.Length == 0 ? "KEY"
                : !record.Has("CIPHERTEXT") ? "CIPHERTEXT"
                : !record.Has("PLAINTEXT") && !isForged ? "PLAINTEXT"
                : null;
            if (missing is not null)
            {
                throw new InvalidDataException($"{source}: this case has no {missing}.");
            }

            int? bits = BitsOf(key, algorithm);
            if ((bits is null ? $"a key that {algorithm} doesn't take" : FindMisfit(record, algorithm)) is { } misfit)
            {
                misfits.Add(misfit);
                continue;
            }

            string ciphertext = record["CIPHERTEXT"] + record["TAG"];
            answers.Add(new(algorithm.Name, bits!.Value, source, key, record["IV"], record["PLAINTEXT"], ciphertext)
            {
                AssociatedData = record["AAD"],
                IsForged = isForged,
            });
        }

        string[] omissions =
        [
            .. from misfit in misfits
               group misfit by misfit into kind
               select $"Left out {kind.Count()} {(kind.Count() == 1 ? "case" : "cases")} with {kind.Key}.",
        ];
        return answers.Count > 0
            ? new ResponseFile(answers, omissions)
            : throw new InvalidDataException(string.Join(' ', [$"'{name}' has no case for {algorithm}.", .. omissions]));
    }

    private static int? BitsOf(string key, CipherAlgorithm algorithm)
    {
        try
        {
            PreparedKey prepared = algorithm.KeyRules.Prepare(algorithm, Convert.FromHexString(key));
            CryptographicOperations.ZeroMemory(prepared.Bytes);
            return prepared.Bits;
        }
        catch (ArgumentException)
        {
            return null;
        }
    }

    private static string? FindMisfit(ResponseRecord record, CipherAlgorithm algorithm)
    {
        int Bytes(string field) => record[field].Length / 2;

        return Bytes("IV") != algorithm.IvSize ? $"an IV of {Bytes("IV")} bytes, where {algorithm} takes {algorithm.IvSize}"
            : !algorithm.IsAuthenticated && Bytes("TAG") + Bytes("AAD") > 0 ? $"a tag or associated data, which {algorithm} lacks"
            : Bytes("TAG") != 0 && Bytes("TAG") != algorithm.TagSize ? $"a tag that isn't {algorithm.TagSize} bytes"
            : algorithm.IsPadded && Bytes("PLAINTEXT") % algorithm.BlockSize != 0 ? "a plaintext that isn't whole blocks"
            : null;
    }
}
