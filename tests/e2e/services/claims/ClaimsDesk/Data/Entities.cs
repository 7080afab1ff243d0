using System.ComponentModel.DataAnnotations;
using System.ComponentModel.DataAnnotations.Schema;
using Microsoft.EntityFrameworkCore;
using Newtonsoft.Json;

namespace ClaimsDesk.Data
{
    [Index(nameof(Name), IsUnique = true)]
    public class Broker
    {
        public int Id { get; set; }

        [MaxLength(100)]
        public string Name { get; set; } = "";

        [JsonIgnore]
        public string Token { get; set; } = "";
    }

    public enum ClaimState { Draft, Submitted, Settled }

    public class InsuranceClaim
    {
        public int Id { get; set; }

        [JsonIgnore]
        public int BrokerId { get; set; }

        [JsonIgnore]
        public Broker? Broker { get; set; }

        [JsonProperty("ref")]
        public string Reference { get; set; } = "";

        [Column(TypeName = "money")]
        public decimal Amount { get; set; }

        public string? Notes { get; set; }
        public ClaimState State { get; set; }
        public List<Attachment> Attachments { get; set; } = new List<Attachment>();
    }

    public class Attachment
    {
        public int Id { get; set; }

        [JsonIgnore]
        public int InsuranceClaimId { get; set; }

        public string FileName { get; set; } = "";

        [JsonIgnore]
        [Column(TypeName = "varbinary(max)")]
        public byte[] Content { get; set; } = Array.Empty<byte>();
    }
}
