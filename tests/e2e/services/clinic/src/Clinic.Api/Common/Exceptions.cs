namespace Clinic.Api.Common;

public class NotFoundException(string entity, object key) : Exception($"{entity} '{key}' was not found.");

public class ConflictException(string message) : Exception(message);

public class DomainException(string message) : Exception(message);
